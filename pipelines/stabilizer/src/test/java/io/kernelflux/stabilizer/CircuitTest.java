package io.kernelflux.stabilizer;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.kernelflux.FileFormatException;
import io.kernelflux.stabilizer.internal.circuit.StimReader;
import java.io.ByteArrayInputStream;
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
        "H 0#c\rREPEAT[a] 2{ # d\rCX[slow #1] 0 1 1 2\rM[t](0) 2\r} # e",
        "QUBIT_COORDS(1, -2.5e0) 1\nH\u00a000\nS\nTICK\nREPEAT 2 {\nCX 0 1 1 2\nM 2\n"
            + "SHIFT_COORDS(0,0,1)\nDETECTOR(1, 2) rec[-1]\nOBSERVABLE_INCLUDE(0) rec[-1] X1\n}"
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
  void anIdleQubitAndAnInvertedOutcomeSurviveAsText() {
    assertThat(Circuit.parse("QUBIT_COORDS(0) 7\nMX !1 0")).hasToString("MX !1 0\nQUBIT_COORDS 7");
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
          H !0                             | 1:3: '!' inverts an outcome
          R !0                             | 1:3: '!' inverts an outcome
          M !                              | 1:3: '!' inverts an outcome
          H(0.5) 0                         | H takes nothing in parentheses
          R(0) 0                           | R takes nothing in parentheses
          M(0.01) 0                        | probability of error is noise
          H 0;DEPOLARIZE1(0.1) 0           | 2:1: DEPOLARIZE1 is noise
          MPP X0*X1                        | 1:1: MPP is not supported
          spp X0                           | 1:1: SPP is not supported
          M 0;CX rec[-1] 1                 | 2:4: classical control
          CZ sweep[0] 1                    | 1:4: classical control
          H -1                             | 1:3: targets are qubit numbers
          H 1.0                            | 1:3: targets are qubit numbers
          CX 0,1                           | 1:5: targets are qubit numbers
          H 16777216                       | 1:3: Qubit numbers run from 0 to 16,777,215
          QUBIT_COORDS 9999999999999999999999 | 1:14: Qubit numbers run
          QUBIT_COORDS(1, x) 0             | 1:17: expected a number
          QUBIT_COORDS(1                   | ')' is missing
          H[tag 0                          | 1:2: this tag has no ']'
          TICK 0                           | 1:6: TICK takes no targets
          DETECTOR 0                       | 1:10: DETECTOR takes outcomes
          REPEAT 0 {;}                     | 1:8: A block is repeated at least once
          REPEAT {;}                       | 1:8: REPEAT takes a count
          REPEAT 9223372036854775808 {;}   | 1:8: REPEAT takes a count
          REPEAT 2;{;}                     | 1:8: a '{' must follow
          REPEAT 2 { H 0 }                 | 1:12: a block's body begins on the line after
          REPEAT 2 {;H 0 }                 | 2:5: targets are qubit numbers
          REPEAT 2 {;} H 0                 | 2:3: a '}' stands on a line of its own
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
