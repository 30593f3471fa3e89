package io.kernelflux.stabilizer;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.IntStream.range;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.kernelflux.FileFormatException;
import io.kernelflux.stabilizer.internal.circuit.StimReader;
import java.io.ByteArrayInputStream;
import java.util.BitSet;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import reactor.test.StepVerifier;

class CircuitTest {
  private static final String PLAIN = "H 0\nREPEAT 2 {\n    CX 0 1 1 2\n    M 2\n}";
  private static final Circuit BUILT =
      Circuit.builder()
          .append(Gate.H, 0)
          .repeat(2, Circuit.builder().append(Gate.CX, 0, 1, 1, 2).append(Gate.M, 2).build())
          .build();

  @Test
  void aBuiltCircuitKnowsItsSizeAndItsText() {
    assertThat(BUILT).hasToString(PLAIN);
    assertThat(BUILT.qubits()).isEqualTo(3);
    assertThat(BUILT.measurements()).isEqualTo(2);
    assertThat(BUILT.isUnitary()).isFalse();
    assertThat(Circuit.of(Gate.R, 0).measurements()).isZero();
    assertThat(Circuit.of(Gate.R, 0).isUnitary()).isFalse();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        PLAIN,
        "\uFEFFh_xz 0\r\n\r\nrepeat 2 {\r\ncnot\t0 1\r\nZcx 1  2 \r\nMz 2\r\n}\r\n",
        "H 00#c\rS\rREPEAT 2{ CX\u00a00 1 1 2 # d\rM 2\r} REPEAT 3 {} # e"
      })
  void everySpellingReadsAlike(String text) {
    assertThat(Circuit.parse(text)).isEqualTo(BUILT);
    StepVerifier.create(Circuit.read(new ByteArrayInputStream(text.getBytes(UTF_8)), "in"))
        .expectNext(BUILT)
        .verifyComplete();
    StepVerifier.create(Circuit.read(new ByteArrayInputStream(text.getBytes(UTF_16)), "in"))
        .expectNext(BUILT)
        .verifyComplete();
  }

  @Test
  void everyKindOfInstructionSurvivesAsText() {
    String text =
        """
        QUBIT_COORDS(1, -2.5) 7
        MX[slow #1 \\C\\B\\n](1e-9) !1 0
        REPEAT[rounds] 3 {
            MPP !X0*Y1 Z2
            HERALDED_ERASE(0.25) 3
            CX rec[-1] 0 sweep[2] 1 0 1
            DETECTOR(0, 1) rec[-1] rec[-4]
            SHIFT_COORDS(0, 1)
            TICK
        }
        CORRELATED_ERROR(0.5) X0 Z1
        OBSERVABLE_INCLUDE(4) rec[-2] Y0""";

    Circuit circuit = Circuit.parse(text);

    assertThat(circuit).hasToString(text);
    assertThat(circuit.instructions().get(1).tag()).isEqualTo("slow #1 ]\\\n");
    assertThat(
            List.of(
                circuit.qubits(),
                circuit.measurements(),
                circuit.detectors(),
                circuit.observables()))
        .containsExactly(8, 11, 3, 5);
  }

  @Test
  void noiseAndSweepBitsCanBeTakenOut() {
    assertThat(
            Circuit.parse("M(0.1) !0\nREPEAT 2 {\nX_ERROR(1) 5\n}\nHERALDED_ERASE(1) 1 2")
                .withoutNoise())
        .hasToString("M !0\nMPAD 0 0\nI 5");
    assertThat(
            Circuit.parse("CY sweep[0] 0 sweep[1] 1 0 1\nXCZ 2 sweep[1]")
                .withSweep(BitSet.valueOf(new long[] {2})))
        .hasToString("Y 1\nCY 0 1\nX 2");
  }

  @Test
  void aProductIsMultipliedOut() {
    var operation = (Operation) Circuit.parse("MPP X3*X1*Y3*Z1*Z0*Z0").instructions().get(0);

    PauliProduct product = operation.products().get(0);

    // XZ is -iY, and XY is iZ.
    assertThat(
            range(0, product.size())
                .mapToObj(k -> Target.toString(Target.pauli(product.letter(k), product.qubit(k)))))
        .containsExactly("Y1", "Z3");
    assertThat(product.negated()).isFalse();
  }

  @Test
  void onlyAWholeCircuitMustHaveTheOutcomesThatItRefersTo() {
    Circuit round = Circuit.parse("M 0\nDETECTOR rec[-1] rec[-2]");

    Circuit.builder().append(Gate.M, 0).repeat(5, round).build().requireRecords();
    assertThatIllegalArgumentException()
        .isThrownBy(round::requireRecords)
        .withMessage(
            "Line 2 of text has DETECTOR with rec[-2], but the outcomes before it number only 1.");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          TICK;FOO 1                       | 2:1: unknown instruction 'FOO'
          H0                               | 1:1: unknown instruction 'H0'
          CX 0 1 2                         | 1:8: CX acts on pairs of qubits, but its targets number 3
          CZ 0 1 4 4                       | 1:10: CZ needs two different qubits
          H !0                             | 1:4: '!' inverts an outcome
          R !0                             | 1:4: '!' inverts an outcome
          M !                              | 1:3: a target must follow
          H(0.5) 0                         | H takes nothing in parentheses
          R(0) 0                           | R takes nothing in parentheses
          X_ERROR 0                        | 1:9: X_ERROR takes 1 number in parentheses, but has 0
          M(0.1, 0.1) 0                    | M takes at most 1 number
          H 0;DEPOLARIZE1(1.5) 0           | 2:16: DEPOLARIZE1 takes probabilities from 0 to 1
          PAULI_CHANNEL_1(0.5,0.5,0.5) 0   | their probabilities sum to 1.5
          DETECTOR(1e400)                  | takes finite numbers
          OBSERVABLE_INCLUDE(0.5)          | An observable's number is a whole number
          MPP X0*Z0                        | MPP needs Hermitian products
          MPP *X0                          | 1:6: '*' belongs between two Paulis
          MPP X0*                          | 1:7: a target must follow
          spp 0                            | 1:5: SPP takes products of Paulis
          MPAD 2                           | 1:6: MPAD takes the outcomes 0 and 1
          MXX 1 !1                         | 1:8: MXX needs two different qubits
          M 0;CX 1 rec[-1]                 | 2:6: CX takes qubit numbers, or a bit such as rec[-1] as the first
          SWAP sweep[0] 1                  | 1:6: SWAP takes qubit numbers
          DETECTOR rec[-0]                 | 1:10: The k of rec[-k] is a whole number from 1
          H -1                             | 1:3: H takes qubit numbers
          H 1.0                            | 1:3: H takes qubit numbers
          CX 0,1                           | 1:5: CX takes qubit numbers
          H 16777216                       | 1:3: A target's number is a whole number from 0 to 16,777,215
          QUBIT_COORDS 9999999999999999999999 | 1:14: A target's number
          QUBIT_COORDS(1, x) 0             | 1:17: expected a number
          QUBIT_COORDS(1                   | expected ',' or ')'
          H[a\\x] 0                         | a backslash in a tag
          H[tag 0                          | 1:2: this tag has no ']'
          TICK 0                           | 1:6: TICK takes no targets
          DETECTOR 0                       | 1:10: DETECTOR takes outcomes
          REPEAT 0 {;}                     | 1:8: A block is repeated at least once
          REPEAT {;}                       | 1:8: REPEAT takes a count
          REPEAT 9223372036854775808 {;}   | 1:8: REPEAT takes a count
          REPEAT 2;{;}                     | 1:8: a '{' must follow
          REPEAT 2 {;H 0 }                 | 2:5: H takes qubit numbers
          H 0;REPEAT 2 {;REPEAT 2 {;}      | text:2: this REPEAT block has no '}'
          H 0;}                            | 2:1: this '}' closes no REPEAT block
          REPEAT 1000000000000 {;H 0;}     | 2:3: A circuit runs at most 17,179,869,184 targets
          REPEAT 4294967296 {;REPEAT 4294967296 {;H 0;};} | 3:3: A circuit runs at most
          REPEAT 17179869184 {;H 0;};S 0   | 4:3: A circuit runs at most
          REPEAT 65536 {;REPEAT 281474976710656 {;M 0;};} | 3:3: A circuit makes at most 1,073,741,824
          """)
  void aRefusalGivesThePlaceAndTheCause(String lines, String message) {
    assertThatExceptionOfType(FileFormatException.class)
        .isThrownBy(() -> Circuit.parse(lines.replace(';', '\n')))
        .withMessageStartingWith("text:")
        .withMessageContaining(message);
  }

  @Test
  void refusesWhatIsNotText() {
    assertThatExceptionOfType(FileFormatException.class)
        .isThrownBy(() -> Circuit.parse("H 0\nH\0"))
        .withMessageContaining("2:1: character U+0000 is not text");
    assertThatExceptionOfType(FileFormatException.class)
        .isThrownBy(() -> Circuit.parse("X".repeat(100_000)))
        .withMessageContaining("a word of over 64 bytes");
  }

  @Test
  void blocksNestAThousandDeepAndNoDeeper() {
    Circuit deepest = Circuit.parse(nested(1_000).replace("REPEAT 2", "REPEAT 1"));

    assertThatExceptionOfType(FileFormatException.class)
        .isThrownBy(() -> Circuit.parse(nested(10_000)))
        .withMessageContaining("1001:8: REPEAT blocks nest at most 1,000 deep");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Circuit.builder().repeat(2, deepest))
        .withMessageContaining("1,000 deep");
  }

  @Test
  void aRefusedInstructionAddsNothing() {
    Circuit.Builder builder = Circuit.builder().append(BUILT);

    assertThatIllegalArgumentException().isThrownBy(() -> builder.append(Gate.H, 9, -1));
    assertThatIllegalArgumentException().isThrownBy(() -> builder.append(Gate.CX, 9, 8, 7));
    assertThatIllegalArgumentException().isThrownBy(() -> builder.append(Gate.CX, 9, 8, 7, 7));
    assertThatIllegalArgumentException().isThrownBy(() -> builder.repeat(0, BUILT));
    assertThatIllegalArgumentException().isThrownBy(() -> builder.repeat(Long.MAX_VALUE, BUILT));
    Circuit million = Circuit.builder().repeat(1_000_000, Circuit.of(Gate.H, 0)).build();
    assertThatIllegalArgumentException()
        .isThrownBy(() -> builder.repeat(1_000_000, million))
        .withMessageContaining("runs at most");

    assertThat(builder.build()).isEqualTo(BUILT);
  }

  @ParameterizedTest
  @CsvSource({"X 0, true", "h[t] 1, true", "tick, true", "M !0, true", "X0, false", "X Z, false"})
  void aCircuitIsToldFromATableauByItsFirstInstruction(String line, boolean circuit) {
    assertThat(StimReader.looksLikeCircuit("# note\n\n " + line)).isEqualTo(circuit);
  }

  private static String nested(int depth) {
    return "REPEAT 2 {\n".repeat(depth) + "H 0\n" + "}\n".repeat(depth);
  }
}
