// A copper base with five aluminium fins, heated by a chip below it. Lengths are in metres.
// To mesh it: gmsh -3 heat-sink.geo -bin
SetFactory("OpenCASCADE");
mm = 1e-3;
Box(1) = {0, 0, 0, 44*mm, 30*mm, 4*mm};
For i In {0:4}
  Box(2 + i) = {10*i*mm, 0, 4*mm, 4*mm, 30*mm, 16*mm};
EndFor
Rectangle(100) = {16*mm, 9*mm, 0, 12*mm, 12*mm};
BooleanFragments{ Volume{1:6}; Surface{100}; Delete; }{}

e = 0.01*mm;
air() = Abs(CombinedBoundary{ Volume{1:6}; });
air() -= Surface In BoundingBox{-e, -e, -e, 1, 1, e}; // The underside lies on the board.
Physical Volume("copper") = {1};
Physical Volume("aluminium") = {2:6};
Physical Surface("chip") = {100};
Physical Surface("air") = air();
Mesh.MeshSizeMax = 3.5*mm;
