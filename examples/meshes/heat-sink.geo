// The surface of a finned heat sink. To mesh it: gmsh -2 heat-sink.geo -o heat-sink.msh
SetFactory("OpenCASCADE");
Box(1) = {0, 0, 0, 4.4, 3, 0.4};
For i In {0:4}
  Box(2 + i) = {i, 0, 0.4, 0.4, 3, 1.6};
EndFor
BooleanUnion{ Volume{1}; Delete; }{ Volume{2:6}; Delete; }
Mesh.MeshSizeMax = 0.2;
