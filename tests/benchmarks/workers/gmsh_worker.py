"""Makes meshes for the suite.

square TRIANGLES FILE   meshes the unit square in about so many triangles, with Gmsh's default method
"""

import gmsh
from protocol import millis_of, serve


def square(triangles, file):
    # The side of an equilateral triangle with that share of the area.
    side = (4 / 3**0.5 / int(triangles)) ** 0.5

    def write():
        gmsh.initialize(readConfigFiles=False)
        gmsh.option.setNumber("General.Terminal", 0)
        gmsh.option.setNumber("Mesh.MeshSizeMin", side)
        gmsh.option.setNumber("Mesh.MeshSizeMax", side)
        gmsh.option.setNumber("Mesh.Binary", 1)
        gmsh.model.occ.addRectangle(0, 0, 0, 1, 1)
        gmsh.model.occ.synchronize()
        gmsh.model.mesh.generate(2)
        gmsh.write(file)
        gmsh.finalize()

    return lambda: millis_of(write)


serve(gmsh.__version__, [square])
