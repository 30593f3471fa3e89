// A bar of 3 by 1 by 1 in two parts, with a physical group of every kind.
SetFactory("OpenCASCADE");
Box(1) = {0, 0, 0, 1, 1, 1};
Box(2) = {1, 0, 0, 2, 1, 1};
Coherence;
e = 1e-3;
Physical Volume("copper", 1) = {1};
Physical Volume("6061 alloy #2", 2) = {2};
Physical Volume("joint", 3) = {1, 2};
Physical Surface("hot face", 1) = Surface In BoundingBox{-e, -e, -e, e, 1+e, 1+e};
Physical Surface("joint", 4) = Surface In BoundingBox{1-e, -e, -e, 1+e, 1+e, 1+e};
Physical Surface(7) = Surface In BoundingBox{3-e, -e, -e, 3+e, 1+e, 1+e};
Physical Curve("Kühlung", 5) = Curve In BoundingBox{-e, -e, -e, 3+e, e, e};
Physical Point("x", 6) = Point In BoundingBox{-e, -e, -e, e, e, e};
Mesh.MeshSizeMin = 3;
Mesh.MeshSizeFromPoints = 0;
