package io.kernelflux.conformance;

import static io.kernelflux.ElementType.BYTE;
import static io.kernelflux.ElementType.DOUBLE;
import static io.kernelflux.ElementType.FLOAT;
import static io.kernelflux.ElementType.LONG;
import static io.kernelflux.ElementType.SHORT;
import static io.kernelflux.conformance.Waits.await;
import static io.kernelflux.conformance.Waits.finish;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.kernelflux.Device;
import io.kernelflux.DeviceBuffer;
import io.kernelflux.Devices;
import io.kernelflux.Kernel;
import io.kernelflux.KernelCompileException;
import io.kernelflux.Loop;
import io.kernelflux.Reductions;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import reactor.core.publisher.Mono;

/** The kernel language means one thing, and whole kernels of users run from one source. */
interface LanguageTests extends OnDevice {
  /** Where C and Java differ. A value from {@code r} or {@code n} is one that no compiler knows. */
  List<Map.Entry<String, Number>> MEANINGS =
      List.of(
          Map.entry("(int) r[0]", 0),
          Map.entry("(int) r[1]", Integer.MAX_VALUE),
          Map.entry("(long) -r[1]", Long.MIN_VALUE),
          Map.entry("(int) (float) r[2]", Integer.MAX_VALUE),
          Map.entry("(byte) r[3] + (short) (n[0] - 1)", 298 - 256 - 2),
          Map.entry("min(r[0], 1) != min(1, r[0]) && max(r[0], 1) != max(r[0], 1) ? 1 : 0", 1),
          Map.entry("(int) pow(n[1], r[0])", 1),
          Map.entry(
              "(int) (10 * (r[3] % 4) + round(r[3]) + round(-r[3]) + sqrt(n[2] - 1))", 25 + 5),
          Map.entry("n[0] + n[1] > n[0] ? 1 : 0", 0),
          Map.entry("(n[0] + 1) / -n[1] + (n[0] + 1) % -n[1]", Integer.MIN_VALUE),
          Map.entry("-2147483648 + abs(n[0] + 1)", 0),
          Map.entry(
              "(n[1] << n[2]) + (-n[1] >>> n[2]) + (1L << n[2] + 64)",
              Integer.MIN_VALUE + 1 + (1L << 33)),
          Map.entry("(t[k++] = k) * 10 + t[0]", 11),
          Map.entry("t[1] += overwrite(t)", 5),
          Map.entry("LARGER('A', '\\n') + inlined(3)", 68),
          Map.entry("again", 1),
          Map.entry("k++ + k++ * 10 + k * 100", 321),
          Map.entry("(int) ((MODE == 1 ? 7 : 2.0) / 2 * 1_000 + 2f)", 3502),
          Map.entry(
              "unsigned((byte) -n[1]) + unsigned(-n[1]) + clz(n[1]) + ctz(0L * n[1])",
              255 + 0xffffffffL + 31 + 64));

  @Test
  default void whereCAndJavaDifferEveryDeviceFollowsJava() {
    StringBuilder source =
        new StringBuilder(
            """
            #define MAX(a, b) (a > b ? a : b)
            #define LARGER MAX
            #define TWICE(effect) effect; int again = effect;
            FUNCTION int inlined(int v) { if (MODE == 2) v++; return v + INDEX; }
            FUNCTION int overwrite(INOUT(int) t) { t[1] = 100; return 5; }
            KERNEL void meanings(IN(double) r, IN(int) n, OUT(long) y) {
                ARRAY(int, t, 2);
                t[1] = 0;
                int k = INDEX, count = 0;
                TWICE(count++)
            """);
    for (int i = 0; i < MEANINGS.size(); i++) {
      source.append("y[" + i + "] = " + MEANINGS.get(i).getKey() + ";\n");
    }
    Kernel kernel = Kernel.of(source + "}").withConstants(Map.of("MODE", 1));
    DeviceBuffer<double[]> r =
        upload(DOUBLE, new double[] {Double.NaN, Double.POSITIVE_INFINITY, 3e9, 298.5});
    DeviceBuffer<long[]> y = upload(LONG, new long[MEANINGS.size()]);

    finish(device().launch(kernel.over(1).with(r, ints(Integer.MAX_VALUE, 1, 33), y)));

    assertThat(await(y.read()))
        .isEqualTo(MEANINGS.stream().mapToLong(each -> each.getValue().longValue()).toArray());
  }

  @Test
  default void aTiledMatrixProductMeetsAtItsBarriers() {
    Kernel product =
        Kernel.of(
                """
                const int TILE = 8;
                KERNEL void product(int n, IN(float) a, IN(float) b, OUT(float) c) {
                    SHARED(float, left, TILE * TILE);
                    SHARED(float, right, TILE * TILE);
                    int tiles = (n + TILE - 1) / TILE;
                    int x = LANE % TILE, y = LANE / TILE;
                    int row = GROUP / tiles * TILE + y, column = GROUP % tiles * TILE + x;
                    float sum = 0;
                    for (int k = 0; k < n; k += TILE) {
                        left[LANE] = row < n && k + x < n ? a[row * n + k + x] : 0;
                        right[LANE] = column < n && k + y < n ? b[(k + y) * n + column] : 0;
                        BARRIER;
                        for (int j = 0; j < TILE; j++) sum += left[y * TILE + j] * right[j * TILE + x];
                        BARRIER;
                    }
                    if (row >= n || column >= n) return;
                    c[row * n + column] = sum;
                }""")
            .withLanes(64);
    int n = 19;
    float[] a = new float[n * n];
    float[] b = new float[n * n];
    float[] expected = new float[n * n];
    for (int i = 0; i < n * n; i++) {
      a[i] = i % 7 - 3;
      b[i] = i % 11 - 5;
    }
    for (int i = 0; i < n * n * n; i++) {
      expected[i / n] += a[i / n / n * n + i % n] * b[i % n * n + i / n % n];
    }
    DeviceBuffer<float[]> c = upload(FLOAT, new float[n * n]);

    finish(device().launch(product.groups(9).with(n, upload(FLOAT, a), upload(FLOAT, b), c)));

    assertThat(await(c.read())).isEqualTo(expected);
  }

  @Test
  default void lanesKeepTheirOwnValuesAndAgreeOnTheRestInAKernelWrittenLikeC() {
    Kernel reuse =
        Kernel.of(
                """
                KERNEL void reuse(int n, IN(int) x, OUT(int) y) {
                    SHARED(int, sums, LANES);
                    ARRAY(int, own, 1);
                    int i, turns;
                    for (i = 0; i < n; i++) { y[LANE * n + i] = -1; turns += x[i]; }
                    for (i = 0; i < turns; i++) {
                        if (i == 0) own[0] = LANE;
                        sums[LANE] = own[0] += 10;
                        BARRIER;
                    }
                    for (i = LANES / 2; i; i >>= 1) {
                        if (LANE < i) sums[LANE] += sums[LANE + i];
                        BARRIER;
                    }
                    if (!LANE) for (i = 0; i < n; i++) y[i] = sums[i];
                }""")
            .withLanes(4);
    DeviceBuffer<int[]> y = ints(new int[8]);

    finish(device().launch(reuse.groups(1).with(2, ints(1, 2), y)));

    assertThat(await(y.read())).containsExactly(30 + 31 + 32 + 33, 31 + 33, -1, -1, -1, -1, -1, -1);
  }

  @Test
  default void aChainOfElseIfMayBeLongerThanStatementsMayNest() {
    String links =
        IntStream.range(0, 300)
            .mapToObj(k -> "if (v <= %d) v = %d; else ".formatted(k, -3 * k))
            .collect(Collectors.joining());
    Kernel chain =
        Kernel.of(
            "KERNEL void chain(INOUT(int) x) { int v = x[INDEX]; "
                + links
                + "v++; x[INDEX] = v; }");
    DeviceBuffer<int[]> x = ints(1, 40, 299, 300);

    finish(device().launch(chain.over(4).with(x)));

    assertThat(await(x.read())).containsExactly(-3, -120, -897, 301);
  }

  @Test
  default void aBlurTakesBytesInTwoDimensions() {
    Kernel blur =
        Kernel.of(
            """
            KERNEL void blur(int width, int height, IN(byte) image, OUT(byte) blurred) {
                int sum = 0;
                for (int dy = -1; dy <= 1; dy++) {
                    for (int dx = -1; dx <= 1; dx++) {
                        int x = min(max(INDEX_X + dx, 0), width - 1), y = min(max(INDEX_Y + dy, 0), height - 1);
                        sum += unsigned(image[y * width + x]);
                    }
                }
                blurred[INDEX] = (byte) (sum / 9);
            }""");
    int width = 101;
    int height = 53;
    byte[] image = new byte[width * height];
    new Random(1).nextBytes(image);
    byte[] expected = new byte[image.length];
    for (int i = 0; i < image.length; i++) {
      int sum = 0;
      for (int near = 0; near < 9; near++) {
        int x = Math.min(Math.max(i % width + near % 3 - 1, 0), width - 1);
        sum += image[Math.min(Math.max(i / width + near / 3 - 1, 0), height - 1) * width + x] & 255;
      }
      expected[i] = (byte) (sum / 9);
    }
    DeviceBuffer<byte[]> blurred = upload(BYTE, new byte[image.length]);

    finish(
        device()
            .launch(blur.over(width, height).with(width, height, upload(BYTE, image), blurred)));

    assertThat(await(blurred.read())).isEqualTo(expected);
  }

  @Test
  default void shortsAreFilledIndexedInThreeDimensionsAndSummed() {
    Kernel place =
        Kernel.of(
            "KERNEL void place(INOUT(short) x) { x[INDEX] += 100 * INDEX_Z + 10 * INDEX_Y + INDEX_X; }");
    DeviceBuffer<short[]> x = upload(SHORT, new short[2001]);

    finish(device().execute(job -> job.fill(x, 1, 11, -2)));
    finish(device().launch(place.over(3, 2, 2).with(x)));

    assertThat(await(x.read()))
        .startsWith(new short[] {0, -1, 0, 8, 9, 10, 98, 99, 100, 108, 109, 110, 0});
    assertThat(await(Reductions.sum(x))).isEqualTo(650L);
    assertThat(await(Reductions.min(x))).isEqualTo(-1L);
  }

  @Test
  default void aHistogramAddsFloatsInGroupMemoryAndThenInABuffer() {
    Kernel histogram =
        Kernel.of(
                """
                KERNEL void histogram(int n, IN(float) samples, INOUT(float) weights) {
                    SHARED(float, bins, 4);
                    if (LANE < 4) bins[LANE] = 0;
                    BARRIER;
                    for (int i = GROUP * LANES + LANE; i < n; i += GROUPS * LANES) {
                        atomicAdd(bins, (int) samples[i], samples[i]);
                    }
                    BARRIER;
                    if (LANE < 4) atomicAdd(weights, LANE, bins[LANE]);
                }""")
            .withLanes(32);
    float[] samples = new float[1000];
    for (int i = 0; i < samples.length; i++) {
      samples[i] = i % 4 + 0.5f;
    }
    DeviceBuffer<float[]> weights = upload(FLOAT, new float[4]);

    finish(device().launch(histogram.groups(3).with(1000, upload(FLOAT, samples), weights)));

    assertThat(await(weights.read())).containsExactly(125, 375, 625, 875);
  }

  @Test
  default void longsAndDoublesHaveAtomicsToo() {
    Kernel atomics =
        Kernel.of(
            """
            KERNEL void atomics(INOUT(long) x, INOUT(double) y) {
                long wide = (long) INDEX << 32;
                atomicAdd(x, 0, wide); atomicMin(x, 1, -wide); atomicMax(x, 2, wide);
                atomicOr(x, 3, wide); atomicXor(x, 4, wide); atomicAnd(x, 5, ~wide);
                if (atomicCas(x, 6, 0, 7) == 0) atomicAdd(x, 7, 1);
                atomicAdd(y, 0, 0.5); atomicMin(y, 1, -INDEX); atomicMax(y, 2, INDEX); atomicCas(y, 3, 0, 1.5);
            }""");
    DeviceBuffer<long[]> x = upload(LONG, new long[] {0, 0, 0, 0, 0, -1, 0, 0});
    DeviceBuffer<double[]> y = upload(DOUBLE, new double[4]);

    finish(device().launch(atomics.over(301).with(x, y)));

    assertThat(await(x.read()))
        .containsExactly(
            45_150L << 32, -300L << 32, 300L << 32, 511L << 32, 300L << 32, ~(511L << 32), 7, 1);
    assertThat(await(y.read())).containsExactly(150.5, -300, 300, 1.5);
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 40})
  default void collectivesSeeEveryLane(int lanes) {
    Kernel collect =
        Kernel.of(
            """
            KERNEL void collect(OUT(long) y) {
                int at = 5 * LANE;
                y[at] = groupSum(LANE + 1);
                y[at + 1] = groupMin(-0.5 * LANE) * 2;
                y[at + 2] = groupMax((long) LANE << 32);
                y[at + 3] = groupScan(2 * LANE + 1);
                y[at + 4] = groupBallot(LANE % 2 == 0);
            }""");
    DeviceBuffer<long[]> y = upload(LONG, new long[5 * lanes]);

    finish(device().launch(collect.withLanes(lanes).groups(1).with(y)));

    long[] all = await(y.read());
    for (int lane = 0; lane < lanes; lane++) {
      assertThat(Arrays.copyOfRange(all, 5 * lane, 5 * lane + 5))
          .containsExactly(
              lanes * (lanes + 1L) / 2,
              1 - lanes,
              (lanes - 1L) << 32,
              (long) lane * lane,
              0x5555555555555555L & ((1L << lanes) - 1));
    }
  }

  @Test
  default void bitsActOnEightWordsAtOnce() {
    Kernel mix =
        Kernel.of(
            """
            FUNCTION bits512 rotated(bits512 v, int by) { return v << by | v >>> 64 - by; }
            KERNEL void mix(INOUT(long) x, OUT(long) y) {
                bits512 a = load512(x, 1);
                bits512 b = INDEX == 0 ? rotated(a, 5) ^ ~a & 0xff00L : 0;
                y[0] = xorWords(b); y[1] = orWords(b); y[2] = popcount(b); y[3] = parity(b);
                store512(x, 2, (b | load512(x, 0) & 1) + a - 7);
            }""");
    long[] x = new Random(1).longs(10).toArray();
    long[] b =
        IntStream.range(1, 9).mapToLong(i -> Long.rotateLeft(x[i], 5) ^ (~x[i] & 0xff00)).toArray();
    long count = Arrays.stream(b).map(Long::bitCount).sum();
    DeviceBuffer<long[]> words = upload(LONG, x);
    DeviceBuffer<long[]> y = upload(LONG, new long[4]);

    finish(device().launch(mix.over(1).with(words, y)));

    assertThat(await(y.read()))
        .containsExactly(
            Arrays.stream(b).reduce(0, (p, q) -> p ^ q),
            Arrays.stream(b).reduce(0, (p, q) -> p | q),
            count,
            count & 1);
    assertThat(await(words.read()))
        .isEqualTo(
            IntStream.range(0, 10)
                .mapToLong(i -> i < 2 ? x[i] : (b[i - 2] | (x[i - 2] & 1)) + x[i - 1] - 7)
                .toArray());
  }

  @Test
  default void aVendorsKernelJoinsALoopOnItsBackEndAndIsRefusedElsewhere() {
    String signature = "twice(int n, INOUT(int) x)";
    Kernel cuda =
        Kernel.vendor(
            Kernel.Language.CUDA,
            signature,
            "extern \"C\" __global__ void twice(int n, int* x) { x[threadIdx.x] *= n; }");
    Kernel openCl =
        Kernel.vendor(
            Kernel.Language.OPENCL,
            signature,
            "__kernel void twice(int n, __global int* x) { x[get_local_id(0)] *= n; }");
    Kernel ptx =
        Kernel.vendor(
            Kernel.Language.PTX,
            signature,
            """
            .version 7.0
            .target sm_50
            .address_size 64
            .visible .entry twice(.param .u32 n, .param .u64 x) {
                .reg .b32 %r<4>;
                .reg .b64 %rd<3>;
                ld.param.u32 %r1, [n];
                ld.param.u64 %rd1, [x];
                cvta.to.global.u64 %rd2, %rd1;
                ld.global.u32 %r2, [%rd2];
                mul.lo.s32 %r3, %r2, %r1;
                st.global.u32 [%rd2], %r3;
                ret;
            }
            """);
    Kernel test = Kernel.of("KERNEL void test(IN(int) x) { if (x[INDEX] > 50) STOP; }");
    String id = device().info().id();
    for (Kernel kernel : List.of(cuda, ptx, openCl)) {
      DeviceBuffer<int[]> x = ints(1);
      Mono<Integer> run =
          device()
              .run(Loop.upTo(99, kernel.withLanes(1).groups(1).with(2, x), test.over(1).with(x)));
      if (id.startsWith(kernel == openCl ? "opencl" : "cuda")) {
        assertThat(await(run)).isEqualTo(6);
        assertThat(await(x.read())).containsExactly(64);
      } else {
        assertThatThrownBy(() -> await(run))
            .isInstanceOf(KernelCompileException.class)
            .hasMessageContaining("twice is written in");
      }
    }
  }

  /** {@code kernelflux.randomKernels} sets how many. */
  @Test
  default void randomKernelsGiveWhatTheyGiveOnTheJvm() {
    Device jvm = Devices.jvm();
    for (int seed = 0; seed < Integer.getInteger("kernelflux.randomKernels", 4); seed++) {
      RandomKernel kernel = new RandomKernel(seed, seed % 2 == 1, 12);
      RandomKernel.Result expected = await(kernel.runOn(jvm));
      RandomKernel.Result result = await(kernel.runOn(device()));

      assertThat(result.integers()).as(kernel.source()).isEqualTo(expected.integers());
      assertThat(result.reals())
          .as(kernel.source())
          .containsExactly(expected.reals(), within(1e-4));
    }
    finish(jvm.close());
  }
}
