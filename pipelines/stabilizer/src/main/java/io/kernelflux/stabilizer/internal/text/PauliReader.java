package io.kernelflux.stabilizer.internal.text;

import io.kernelflux.files.Decoding;
import io.kernelflux.files.internal.Cursor;
import io.kernelflux.files.internal.Source;
import io.kernelflux.stabilizer.internal.PackedRows;
import java.io.IOException;
import java.io.InputStream;

/** Reads Pauli text. */
public final class PauliReader {
  private PauliReader() {}

  /** Reads to the end of the stream. Errors in the text name {@code source}. */
  public static PackedRows read(InputStream in, String source) throws IOException {
    return read(new Cursor(Decoding.utf8(in), Source.named(source)));
  }

  public static PackedRows read(Cursor text) throws IOException {
    return new RowParser(text).parseAll();
  }
}
