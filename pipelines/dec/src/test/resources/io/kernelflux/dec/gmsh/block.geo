SetFactory("OpenCASCADE");
Box(1) = {0, 0, 0, 2, 1, 0.5};
Mesh.MeshSizeMin = 2;
