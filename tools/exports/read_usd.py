"""python read_usd.py IN.usda FRAME OUT.npz: what OpenUSD finds in one frame."""

import sys

import numpy as np
from pxr import Usd, UsdGeom


def main(source: str, frame: float, target: str) -> None:
    stage = Usd.Stage.Open(source)
    (curves,) = [UsdGeom.BasisCurves(p) for p in stage.Traverse() if p.IsA(UsdGeom.BasisCurves)]
    (body,) = [UsdGeom.Mesh(p) for p in stage.Traverse() if p.IsA(UsdGeom.Mesh)]
    assert UsdGeom.StageHasAuthoredMetersPerUnit(stage) and stage.HasAuthoredMetadata("upAxis")
    assert "GroomAPI" in curves.GetPrim().GetParent().GetPrimTypeInfo().GetAppliedAPISchemas()
    assert curves.GetTypeAttr().Get() == "linear"
    sizes = {"uniform": curves.ComputeUniformDataSize(frame),
             "vertex": curves.ComputeVertexDataSize(frame)}
    for primvar in UsdGeom.PrimvarsAPI(curves).GetAuthoredPrimvars():
        assert len(primvar.Get()) == sizes[primvar.GetInterpolation()], primvar.GetName()
    np.savez(target,
             counts=curves.GetCurveVertexCountsAttr().Get(),
             points=curves.GetPointsAttr().Get(frame),
             widths=curves.GetWidthsAttr().Get(),
             colours=curves.GetDisplayColorAttr().Get(),
             extent=curves.GetExtentAttr().Get(frame),
             body=body.GetPointsAttr().Get(frame))


main(sys.argv[1], float(sys.argv[2]), sys.argv[3])
