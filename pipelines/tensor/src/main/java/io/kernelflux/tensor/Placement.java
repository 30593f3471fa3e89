package io.kernelflux.tensor;

import io.kernelflux.tensor.internal.Allowance;
import io.kernelflux.tensor.internal.Numbers;
import io.kernelflux.tensor.internal.Sizes;
import io.kernelflux.tensor.internal.layout.Blocks;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Where the elements of a block or a sub-block lie in flat data. */
record Placement(int offset, List<Integer> shape, List<Integer> strides) {
  static Placement of(Subblock subblock) {
    return new Placement(subblock.offset(), subblock.shape(), subblock.strides());
  }

  /** By label, in sector order. */
  static Map<String, Placement> ofBlocks(TensorSpace space) {
    Map<String, Placement> placements = new LinkedHashMap<>();
    for (Blocks.Block block : new Blocks(space.legs, new Allowance()).list()) {
      placements.put(
          space.legs.symmetry().label(block.coupled()),
          new Placement(
              block.start(), List.of(block.rows(), block.columns()), List.of(1, block.rows())));
    }
    return placements;
  }

  DenseArray read(Numbers data) {
    return new DenseArray(shape, data.gather(offset, shape, strides));
  }

  /** Copies an array of this shape into data that has so many numbers to an element. */
  void write(Numbers array, double[] data, int parts) {
    int given = Sizes.parts(array.type());
    for (int i = 0; i < array.length(); i++) {
      data[parts * (offset + Numbers.place(i / given, shape, strides)) + i % given] = array.get(i);
    }
  }
}
