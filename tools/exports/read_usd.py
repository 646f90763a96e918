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


def main(source: str, frame: float, target: str) -> None:
    stage = Usd.Stage.Open(source)
    (curves,) = [UsdGeom.BasisCurves(p) for p in stage.Traverse() if p.IsA(UsdGeom.BasisCurves)]
    (body,) = [UsdGeom.Mesh(p) for p in stage.Traverse() if p.IsA(UsdGeom.Mesh)]
    assert UsdGeom.StageHasAuthoredMetersPerUnit(stage) and stage.HasAuthoredMetadata("upAxis")
    assert "GroomAPI" in curves.GetPrim().GetParent().GetPrimTypeInfo().GetAppliedAPISchemas()
    assert curves.GetTypeAttr().Get() == "linear"
    assert all(UsdShade.MaterialBindingAPI(p).ComputeBoundMaterial()[0] for p in (curves, body))
    sizes = {"uniform": curves.ComputeUniformDataSize(frame),
             "vertex": curves.ComputeVertexDataSize(frame)}
    for primvar in UsdGeom.PrimvarsAPI(curves).GetAuthoredPrimvars():
        if primvar.GetTypeName().isArray:
            size = sizes[primvar.GetInterpolation()] * primvar.GetElementSize()
            assert len(primvar.Get()) == size, primvar.GetName()
    np.savez(target,
             counts=curves.GetCurveVertexCountsAttr().Get(),
             points=curves.GetPointsAttr().Get(frame),
             widths=curves.GetWidthsAttr().Get(),
             colours=curves.GetDisplayColorAttr().Get(),
             extent=curves.GetExtentAttr().Get(frame),
             skinned_points=skinned(curves, frame),
             skinned_body=skinned(body, frame),
             body=body.GetPointsAttr().Get(frame))


main(sys.argv[1], float(sys.argv[2]), sys.argv[3])
