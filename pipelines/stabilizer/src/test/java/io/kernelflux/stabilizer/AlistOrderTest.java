package io.kernelflux.stabilizer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import io.kernelflux.FileFormatException;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AlistOrderTest {
  private static final String HAMMING = "1010101 0110011 0001111";

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aCssPairHasTheOrderInWhichItCommutes(boolean rowsFirst) {
    Tableau steane = Tableau.parse("X_X_X_X _XX__XX ___XXXX Z_Z_Z_Z _ZZ__ZZ ___ZZZZ");
    String alist = alist(HAMMING, rowsFirst);

    assertThat(Texts.readCss(alist, alist)).isEqualTo(steane);
    assertThat(Texts.readCss(HAMMING.replace(' ', '\n'), alist)).isEqualTo(steane);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void soHasALoneMatrix(boolean rowsFirst) {
    assertThat(Texts.read(alist("1001001100 0100100110 1010000011 0101010001", rowsFirst)))
        .isEqualTo(Tableau.parse("XZZX_ _XZZX X_XZZ ZX_XZ"));
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void theShapeDecidesForAGaugeGroupIfItCan(boolean rowsFirst) {
    assertThat(Texts.readCss(alist("1100 0011", rowsFirst), alist("1010", rowsFirst)))
        .isEqualTo(Tableau.parse("XX__ __XX Z_Z_"));
  }

  @Test
  void ifBothOrdersCommuteTheCallerChooses() {
    String both = alist("1111 1111", true);

    assertThatExceptionOfType(FileFormatException.class)
        .isThrownBy(() -> Texts.readCss(both, both))
        .withMessageContainingAll("both orders", "8 rows on 2 qubits", "4 on 4", "--alist");
    assertThat(read(both, AlistOrder.ROWS_FIRST)).isEqualTo(Tableau.parse("XXXX XXXX ZZZZ ZZZZ"));
    assertThat(read(both, AlistOrder.COLUMNS_FIRST).qubits()).isEqualTo(2);
  }

  @Test
  void ifNeitherDoesAndTheShapeIsUnusualTheCallerChoosesToo() {
    assertThatExceptionOfType(FileFormatException.class)
        .isThrownBy(() -> Texts.readCss(alist("1100 0011", true), alist("1010 0101", true)))
        .withMessageContainingAll("neither order", "--alist");
  }

  private static Tableau read(String both, AlistOrder order) {
    return TableauFiles.readCss(Texts.stream(both), "hx", Texts.stream(both), "hz", order)
        .blockOptional()
        .orElseThrow();
  }

  private static String alist(String matrix, boolean rowsFirst) {
    List<String> rows = List.of(matrix.split(" "));
    List<String> columns =
        IntStream.range(0, rows.get(0).length())
            .mapToObj(
                c -> rows.stream().map(r -> r.substring(c, c + 1)).collect(Collectors.joining()))
            .toList();
    List<String> first = rowsFirst ? rows : columns;
    List<String> second = rowsFirst ? columns : rows;
    return "%s %s\n9 9\n%s\n%s\n%s"
        .formatted(
            first.size(),
            second.size(),
            weights(first),
            weights(second),
            Stream.concat(first.stream(), second.stream())
                .map(AlistOrderTest::positions)
                .collect(Collectors.joining("\n")));
  }

  private static String weights(List<String> lines) {
    return lines.stream()
        .map(l -> "" + l.replace("0", "").length())
        .collect(Collectors.joining(" "));
  }

  private static String positions(String line) {
    return IntStream.range(0, line.length())
        .filter(at -> line.charAt(at) == '1')
        .mapToObj(at -> "" + (at + 1))
        .collect(Collectors.joining(" "));
  }
}
