package io.kernelflux.qec.internal.relay;

import io.kernelflux.ConstantArray;
import io.kernelflux.Job;
import io.kernelflux.Kernel;
import java.util.List;

/** What differs between the two shapes of the kernel, for one graph. */
interface Layout {
  /** The kernel, which still lacks the constants that the shapes share. */
  Kernel kernel();

  /** The tables {@code checks} and {@code errors}. */
  List<ConstantArray<int[]>> tables();

  int shotsInAGroup();

  /** How many groups keep one of the device's processors busy. */
  int groupsForAProcessor();

  /** The scratch of one group, apart from its slots. */
  long bytesOfAGroup();

  /** How many iterations take about a millisecond, which bounds the wait after a cancel. */
  int iterationsInALaunch();

  /** The kernel's last arguments, with their scratch. */
  List<Object> ownArguments(Job job, int groups);
}
