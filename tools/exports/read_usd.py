"""python read_usd.py IN.usda FRAME OUT.npz: what OpenUSD finds in one frame."""

import sys

import numpy as np
from pxr import Usd, UsdGeom, UsdShade, UsdSkel


def skinned(prim: UsdGeom.PointBased, frame: float) -> np.ndarray:
    """Its points as its skeleton, if it has one, places them."""
    points = prim.GetPointsAttr().Get(frame)
    root = UsdSkel.Root.Find(prim.GetPrim())
    if root:
        cache = UsdSkel.Cache()
        cache.Populate(root, Usd.PrimDefaultPredicate)
        skeleton = UsdSkel.BindingAPI(prim).GetInheritedSkeleton()
        matrices = cache.GetSkelQuery(skeleton).ComputeSkinningTransforms(frame)
        assert cache.GetSkinningQuery(prim.GetPrim()).ComputeSkinnedPoints(matrices, points, frame)
    return np.array(points)


def read_curves(curves: UsdGeom.BasisCurves, frame: float) -> dict[str, np.ndarray]:
    assert "GroomAPI" in curves.GetPrim().GetParent().GetPrimTypeInfo().GetAppliedAPISchemas()
    assert curves.GetTypeAttr().Get() == "linear"
    sizes = {"uniform": curves.ComputeUniformDataSize(frame),
             "vertex": curves.ComputeVertexDataSize(frame)}
    for primvar in UsdGeom.PrimvarsAPI(curves).GetAuthoredPrimvars():
        if primvar.GetTypeName().isArray:
            size = sizes[primvar.GetInterpolation()] * primvar.GetElementSize()
            assert len(primvar.Get(frame)) == size, primvar.GetName()
    return {"counts": curves.GetCurveVertexCountsAttr().Get(frame),
            "points": curves.GetPointsAttr().Get(frame),
            "widths": curves.GetWidthsAttr().Get(frame),
            "colours": curves.GetDisplayColorAttr().Get(frame),
            "extent": curves.GetExtentAttr().Get(frame),
            "skinned_points": skinned(curves, frame)}


def main(source: str, frame: float, target: str) -> None:
    stage = Usd.Stage.Open(source)
    curves = [UsdGeom.BasisCurves(p) for p in stage.Traverse() if p.IsA(UsdGeom.BasisCurves)]
    (body,) = [UsdGeom.Mesh(p) for p in stage.Traverse() if p.IsA(UsdGeom.Mesh)]
    assert UsdGeom.StageHasAuthoredMetersPerUnit(stage) and stage.HasAuthoredMetadata("upAxis")
    assert all(UsdShade.MaterialBindingAPI(p).ComputeBoundMaterial()[0] for p in (*curves, body))
    layers = [read_curves(layer, frame) for layer in curves]
    joined = {key: np.concatenate([layer[key] for layer in layers]) for key in layers[0]}
    np.savez(target, skinned_body=skinned(body, frame), body=body.GetPointsAttr().Get(frame),
             **joined)


main(sys.argv[1], float(sys.argv[2]), sys.argv[3])
