"""Times scikit-fem with PyAMG for the suite, on one thread.

poisson DIMENSION SIDE   from nothing to the solution of -laplacian(u) = 1 in the unit square or
                         cube, with u = 0 on the boundary, to a relative residual of 1e-8
"""

import os

os.environ["OMP_NUM_THREADS"] = os.environ["OPENBLAS_NUM_THREADS"] = "1"

import numpy as np
import pyamg
import skfem
from protocol import millis_of, serve
from skfem.models import laplace, unit_load


def poisson(dimension, side):
    axes = [np.linspace(0, 1, int(side) + 1)] * int(dimension)

    def solve():
        mesh = (skfem.MeshTri if len(axes) == 2 else skfem.MeshTet).init_tensor(*axes)
        # The peer at its quickest: few quadrature points, and no search of the facets.
        basis = skfem.Basis(mesh, mesh.elem(), intorder=1)
        boundary = np.flatnonzero(((mesh.p == 0) | (mesh.p == 1)).any(axis=0))
        matrix, load, u, free = skfem.condense(
            laplace.assemble(basis), unit_load.assemble(basis), D=boundary
        )
        residuals = []
        u[free] = pyamg.smoothed_aggregation_solver(matrix).solve(
            load, tol=1e-8, accel="cg", residuals=residuals
        )
        call.facts = {
            "size": len(u),
            "iterations": len(residuals) - 1,
            "peakMillionths": round(1e6 * u.max()),
        }

    def call():
        return millis_of(solve)

    return call


serve(f"{skfem.__version__}, with PyAMG {pyamg.__version__}", [poisson])
