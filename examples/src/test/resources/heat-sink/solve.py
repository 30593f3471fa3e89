"""Solves the heat sink with scikit-fem's linear elements. Run it in this folder."""
import gzip
import tempfile

import numpy as np
from skfem import Basis, BilinearForm, ElementTetP1, FacetBasis, LinearForm, MeshTet, solve
from skfem.helpers import dot, grad

POWER, AIR, COOLING = 20, 25, 50
CONDUCTIVITIES = {"copper": 400, "aluminium": 200}

with tempfile.NamedTemporaryFile(suffix=".msh") as plain:
    plain.write(gzip.open("../../../../meshes/heat-sink.msh.gz").read())
    plain.flush()
    mesh = MeshTet.load(plain.name)

element = ElementTetP1()
stiffness = BilinearForm(lambda u, v, _: dot(grad(u), grad(v)))
mass = BilinearForm(lambda u, v, _: u * v)
area = LinearForm(lambda v, _: v)
conduction = sum(
    k * stiffness.assemble(Basis(mesh, element, elements=name)) for name, k in CONDUCTIVITIES.items())
chip = area.assemble(FacetBasis(mesh, element, facets="chip"))

corners = np.array([[0.0, 1, 0], [0, 0, 1]]), np.full(3, 1 / 6)
for name, quadrature in ("default", None), ("lumped", corners):
    air = FacetBasis(mesh, element, facets="air", quadrature=quadrature)
    matrix = conduction + COOLING * mass.assemble(air)
    temperature = solve(matrix, POWER * chip / chip.sum() + COOLING * AIR * area.assemble(air))
    text = "".join(f"{value:.9f}\n" for value in temperature)
    with open(name + ".txt.gz", "wb") as out:
        out.write(gzip.compress(text.encode(), mtime=0))
    print(name, (temperature.max() - AIR) / POWER, "K/W")
