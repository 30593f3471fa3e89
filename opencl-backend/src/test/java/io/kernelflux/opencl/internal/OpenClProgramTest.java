package io.kernelflux.opencl.internal;

import static io.kernelflux.opencl.internal.TestDevice.code;
import static io.kernelflux.opencl.internal.TestDevice.range;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.kernelflux.DeviceException;
import io.kernelflux.ElementType;
import io.kernelflux.internal.spi.KernelCode;
import io.kernelflux.internal.spi.Memory;
import io.kernelflux.internal.spi.Program;
import io.kernelflux.internal.spi.Stream;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class OpenClProgramTest {
  private static final KernelCode ADD =
      code(1, "KERNEL void test(INOUT(int) x, int amount) { x[0] += amount; }");

  @RegisterExtension final TestDevice device = new TestDevice();

  @Test
  void bindingsThatAlternateAcrossStreamsKeepTheirOwnArguments() {
    Program add = device.compile(ADD);
    Memory a = device.upload(range(0));
    Memory b = device.upload(range(0));
    Program.Binding toA = add.bind(1, List.of(a, 1));
    Program.Binding toB = add.bind(1, List.of(b, 100));
    List<Stream> streams = device.driver().streams();

    for (int i = 0; i < 5; i++) {
      streams.get(0).launch(toA, 0);
      streams.get(0).launch(toA, 0);
      streams.get(1).launch(toB, 0);
    }
    streams.forEach(TestDevice::finish);

    assertThat(device.download(ElementType.INT, a, 1)).containsExactly(10);
    assertThat(device.download(ElementType.INT, b, 1)).containsExactly(500);
  }

  @Test
  void aBufferThatMayReuseAFreedHandleIsBoundAfresh() {
    Program add = device.compile(ADD);
    for (int round = 0; round < 50; round++) {
      Memory x = device.driver().allocate(ElementType.INT, 1 + 1000 * round);
      device.driver().write(x, 0, range(round));
      device.run(add, 1, x, 1);
      assertThat(device.download(ElementType.INT, x, 1)).containsExactly(round + 1);
      x.free();
    }
  }

  @Test
  void aPhaseGetsEachIterationLast() {
    String source =
        "KERNEL void test(INOUT(int) control, int iteration) { control[0] = control[0] * 10 + iteration; }";
    KernelCode plain = code(1, source);
    KernelCode.Body body = (ignored, dialect, lanes) -> plain.source(dialect, lanes);
    Program phase =
        device.compile(new KernelCode("test", plain.entry(), 1, 1, true, plain.needs(), body));
    Memory control = device.upload(range(9));
    Program.Binding binding = phase.bind(1, List.of(control));

    IntStream.of(0, 1, 1, 2).forEach(iteration -> device.stream().launch(binding, iteration));
    TestDevice.finish(device.stream());

    assertThat(device.download(ElementType.INT, control, 1)).containsExactly(90112);
  }

  @Test
  void launchesThatAreHeldBackKeepTheirPlaceAmongOtherCommands() {
    Program add = device.compile(ADD);
    Memory x = device.upload(range(0));
    Memory copy = device.upload(range(0));
    Program.Binding increment = add.bind(1, List.of(x, 1));
    Stream stream = device.stream();
    int[] seen = new int[1];

    IntStream.range(0, 300).forEach(i -> stream.launch(increment, 0));
    stream.copy(x, 0, copy, 0, 1);
    stream.launch(increment, 0);
    stream.fill(x, 0, 1, 1000);
    stream.launch(increment, 0);
    stream.read(x, 0, range(seen));
    stream.launch(increment, 0);
    TestDevice.finish(stream);

    assertThat(device.download(ElementType.INT, copy, 1)).containsExactly(300);
    assertThat(seen).containsExactly(1001);
    assertThat(device.download(ElementType.INT, x, 1)).containsExactly(1002);
  }

  @Test
  void theRefusalOfALaunchThatWasHeldBackFailsTheNextFenceAndNoOther() {
    Program add = device.compile(ADD);
    Memory x = device.upload(range(0));
    device.run(add, 1, x, 1);

    device.stream().launch(add.bind(1, List.of(x, 7L)), 0);
    assertThatThrownBy(() -> device.run(add, 1, x, 10))
        .isInstanceOf(DeviceException.class)
        .hasMessageContaining("CL_INVALID_ARG_SIZE");
    device.run(add, 1, x, 100);

    assertThat(device.download(ElementType.INT, x, 1)).containsExactly(101);
  }

  @Test
  void aRejectedArgumentNamesTheCallAndSpoilsNoLaterLaunch() {
    Program add = device.compile(ADD);
    Memory x = device.upload(range(0));

    assertThatThrownBy(() -> device.run(add, 1, x, 7L))
        .isInstanceOf(DeviceException.class)
        .hasMessage("clSetKernelArg failed with CL_INVALID_ARG_SIZE (-51).");
    device.run(add, 1, x, 7);

    assertThat(device.download(ElementType.INT, x, 1)).containsExactly(7);
  }
}
