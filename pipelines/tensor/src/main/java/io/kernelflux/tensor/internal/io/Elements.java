package io.kernelflux.tensor.internal.io;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonToken;
import io.kernelflux.tensor.Complex;
import io.kernelflux.tensor.ScalarType;
import io.kernelflux.tensor.internal.Numbers;
import io.kernelflux.tensor.internal.Sizes;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The field {@code data}. It may come before the spaces, so it is read without knowing its size.
 */
final class Elements {
  private static final int CHUNK_BITS = 13;
  private static final int CHUNK = 1 << CHUNK_BITS;
  private static final String ELEMENT = "an element of \"data\"";

  private final JsonInput json;
  private final JsonLocation start;
  private final List<double[]> re = new ArrayList<>();
  private final List<double[]> im = new ArrayList<>();
  private @Nullable JsonLocation firstComplex;
  private @Nullable JsonLocation firstBeyondFloat;
  private int count;

  Elements(JsonInput json) throws IOException {
    this.json = json;
    this.start = json.here();
    json.require(json.isAt(JsonToken.START_ARRAY), "\"data\"", "an array");
    for (; json.parser.nextToken() != JsonToken.END_ARRAY; count++) {
      if (json.isAt(JsonToken.START_ARRAY)) {
        firstComplex = firstComplex == null ? json.here() : firstComplex;
        Complex value = json.complex(ELEMENT);
        put(re, value.re());
        put(im, value.im());
      } else {
        put(re, json.number(ELEMENT));
      }
    }
  }

  /** The type that suits the numbers as they were written. */
  ScalarType evidentType() {
    return firstComplex == null ? ScalarType.FLOAT64 : ScalarType.COMPLEX128;
  }

  Numbers toNumbers(ScalarType type, int expected) {
    if (firstComplex != null && !type.isComplex()) {
      throw json.error(
          firstComplex,
          "\"data\" has a complex number, but \"scalar\" is %s. Make it %s.",
          type,
          type.toComplex());
    }
    if (firstBeyondFloat != null && type.isSinglePrecision()) {
      throw json.error(
          firstBeyondFloat, "%s is too large for %s. Use double precision.", ELEMENT, type);
    }
    if (count != expected) {
      throw json.error(
          start, "\"data\" has length %d, but the spaces have %d elements.", count, expected);
    }
    return json.checked(
        start,
        "\"data\"",
        () ->
            Numbers.generate(
                type,
                count,
                i -> type.isComplex() ? get(i % 2 == 0 ? re : im, i / 2) : get(re, i)));
  }

  private void put(List<double[]> chunks, double value) {
    if (firstBeyondFloat == null && Float.isInfinite((float) value) && Double.isFinite(value)) {
      firstBeyondFloat = json.here();
    }
    while (chunks.size() <= count >> CHUNK_BITS) {
      // There must still be room to join the chunks.
      json.checked(
          json.here(),
          "\"data\"",
          () -> Sizes.numbersOnHeap((double) count + CHUNK, evidentType()));
      chunks.add(new double[CHUNK]);
    }
    chunks.get(count >> CHUNK_BITS)[count % CHUNK] = value;
  }

  private static double get(List<double[]> chunks, int index) {
    return index >> CHUNK_BITS < chunks.size() ? chunks.get(index >> CHUNK_BITS)[index % CHUNK] : 0;
  }
}
