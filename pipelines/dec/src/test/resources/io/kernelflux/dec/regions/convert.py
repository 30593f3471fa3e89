"""Saves the bar with other tools. Run it in this folder, with gmsh, tetgen and triangle on the PATH."""
import glob
import gzip
import os
import subprocess

import meshio
import numpy as np
import vtk
from vtk.util.numpy_support import numpy_to_vtk, vtk_to_numpy


def run(command):
    subprocess.run(command, shell=True, check=True)


def add(data, name, values):
    array = numpy_to_vtk(np.ascontiguousarray(values), deep=True)
    array.SetName(name)
    data.AddArray(array)
    return array


def write(writer, data, file, **options):
    writer.SetInputData(data)
    writer.SetFileName(file)
    for option, value in options.items():
        getattr(writer, "Set" + option)(value)
    writer.Write()


run("gmsh -3 bar.geo -o gmsh.vtk && gmsh -3 bar.geo -bin -order 2 -o gmsh-curved.vtk")
run("gmsh -3 bar.geo -setnumber Mesh.SaveElementTagType 2 -o gmsh.mesh")

reader = vtk.vtkUnstructuredGridReader()
reader.SetFileName("gmsh.vtk")
reader.Update()
grid = reader.GetOutput()
points = vtk_to_numpy(grid.GetPoints().GetData())
ids = vtk_to_numpy(grid.GetCellData().GetArray("CellEntityIds"))
types = np.array([grid.GetCellType(cell) for cell in range(grid.GetNumberOfCells())])
add(grid.GetPointData(), "T [°C]", points @ [1, 2, 4])
add(grid.GetPointData(), "position", points.astype(np.float32)).SetComponentName(1, "north")
add(grid.GetPointData(), "stress", np.zeros((len(points), 9)))
add(grid.GetCellData(), "material", np.where(types == vtk.VTK_TETRA, 10 * ids, 0).astype(np.uint8))
add(grid.GetCellData(), "heated", 1.0 * ((types == vtk.VTK_TRIANGLE) & (ids == 1)))
grid.GetPointData().SetActiveScalars("T [°C]")
grid.GetPointData().SetActiveVectors("position")
title = vtk.vtkStringArray()
title.SetName("title")
title.InsertNextValue("a bar, " * 20)
grid.GetFieldData().AddArray(title)
skin = vtk.vtkGeometryFilter()
tetrahedra = vtk.vtkExtractCellsByType()
tetrahedra.SetInputData(grid)
tetrahedra.AddCellType(vtk.VTK_TETRA)
skin.SetInputConnection(tetrahedra.GetOutputPort())
skin.Update()

Xml, Legacy = vtk.vtkXMLUnstructuredGridWriter, vtk.vtkUnstructuredGridWriter
write(Xml(), grid, "vtk-default.vtu")
write(Xml(), grid, "vtk-ascii.vtu", DataMode=0)
write(Xml(), grid, "vtk-inline.vtu", DataMode=1, CompressorType=0, ByteOrder=0)
write(Xml(), grid, "vtk-raw.vtu", EncodeAppendedData=0, CompressorType=0, HeaderType=64)
write(Xml(), grid, "vtk-raw-blocks.vtu", EncodeAppendedData=0, HeaderType=64, BlockSize=184)
write(vtk.vtkXMLPolyDataWriter(), skin.GetOutput(), "skin.vtp")
for version in 42, 51:
    for kind, form in enumerate(["text", "binary"], 1):
        write(Legacy(), grid, f"vtk-{form}-{version}.vtk", FileVersion=version, FileType=kind)
write(vtk.vtkPolyDataWriter(), skin.GetOutput(), "skin-42.vtk", FileVersion=42)
write(vtk.vtkPolyDataWriter(), skin.GetOutput(), "skin-51.vtk", FileType=2)

mesh = meshio.read("gmsh.mesh")
mesh.write("meshio.vtu")
mesh.write("meshio.vtk")
mesh.write("meshio.mesh")

# TetGen meshes the bar anew from Gmsh's surfaces, and numbers its two parts.
run("gmsh -2 bar.geo -save_all -o tetgen.mesh && tetgen -pAnn tetgen.mesh")
run("triangle -pAo2qa1 plate.poly")
for unused in "tetgen.mesh", "tetgen.1.neigh":
    os.remove(unused)

for file in [*glob.glob("*.vt[kup]"), *glob.glob("*.mesh"), *glob.glob("*.1.*")]:
    if not file.endswith(".gz"):
        with open(file, "rb") as plain, open(file + ".gz", "wb") as packed:
            packed.write(gzip.compress(plain.read(), mtime=0))
        os.remove(file)
