package io.kernelflux.dec.internal.formats;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.kernelflux.FileFormatException;
import io.kernelflux.files.internal.Words;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.ByteBuffer;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.jspecify.annotations.Nullable;

/**
 * The XML of a VTK file, tag by tag, through the JDK's parser with no DTD and no entities. The data
 * after {@code <AppendedData>} is not XML, so the parser is never shown it, and it stays in the
 * input. Errors of the input blame the line of the latest tag.
 */
final class VtkMarkup {
  private static final String APPENDED = "<AppendedData";
  private static final int MAX_DEPTH = 32;

  /** The parser holds a whole tag or comment in memory, though it hands over text in pieces. */
  private static final int MAX_EVENT_BYTES = 1 << 20;

  private final Input input;
  private final long linesBefore;
  private final XMLStreamReader xml;
  private int bytesOfEvent;
  private int depth;

  VtkMarkup(Input input) throws IOException {
    this.input = input;
    linesBefore = input.line() - 1;
    XMLInputFactory factory = XMLInputFactory.newDefaultFactory();
    factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
    factory.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
    try {
      xml = factory.createXMLStreamReader(new InputStreamReader(new UpToAppendedData(), UTF_8));
    } catch (XMLStreamException malformed) {
      throw refusal(malformed);
    }
  }

  /**
   * Enters the next child of the current element, or else leaves that element and returns false.
   */
  boolean nextChild() throws IOException {
    int event;
    do {
      event = next();
    } while (event != XMLStreamConstants.START_ELEMENT && event != XMLStreamConstants.END_ELEMENT);
    return event == XMLStreamConstants.START_ELEMENT;
  }

  /** Leaves the current element. */
  void skip() throws IOException {
    while (nextChild()) {
      skip();
    }
  }

  String tag() {
    return xml.getLocalName();
  }

  String attribute(String name, String otherwise) {
    String value = xml.getAttributeValue(null, name);
    return value == null ? otherwise : value;
  }

  /** Returns an attribute that is a whole number from 0 to {@code most}. */
  long count(String name, long otherwise, long most) {
    String value = attribute(name, "").strip();
    if (value.isEmpty()) {
      return otherwise;
    }
    if (!value.matches("\\d{1,18}") || Long.parseLong(value) > most) {
      throw input.error(
          "%s is %s, but must be from 0 to the limit of %,d.", name, Words.quote(value), most);
    }
    return Long.parseLong(value);
  }

  /** Returns the current element's own text. Reading it to its end leaves the element. */
  InputStream text() {
    int outside = depth - 1;
    return new ChunkedInput() {
      private ByteBuffer piece = ByteBuffer.allocate(0);

      @Override
      int fill(byte[] into, int start, int length) throws IOException {
        long line = input.line();
        while (!piece.hasRemaining() && depth > outside) {
          if (next() == XMLStreamConstants.CHARACTERS && depth == outside + 1) {
            piece = ByteBuffer.wrap(xml.getText().getBytes(UTF_8));
          }
        }
        input.pin(line);
        int count = Math.min(length, piece.remaining());
        piece.get(into, start, count);
        return count;
      }
    };
  }

  private int next() throws IOException {
    bytesOfEvent = 0;
    int event;
    try {
      event = xml.next();
    } catch (XMLStreamException malformed) {
      throw refusal(malformed);
    }
    input.pin(linesBefore + xml.getLocation().getLineNumber());
    if (event == XMLStreamConstants.END_ELEMENT) {
      depth--;
    } else if (event == XMLStreamConstants.START_ELEMENT && ++depth > MAX_DEPTH) {
      throw input.error("elements are nested over %d deep.", MAX_DEPTH);
    }
    return event;
  }

  private FileFormatException refusal(XMLStreamException malformed) throws IOException {
    if (malformed.getNestedException() instanceof IOException unreadable) {
      throw unreadable;
    }
    if (malformed.getLocation() != null) {
      input.pin(linesBefore + Math.max(malformed.getLocation().getLineNumber(), 1));
    }
    String cause = String.valueOf(malformed.getMessage()).replaceFirst("(?s).*?Message: ", "");
    return input.error("the XML is malformed or cut short: " + Groups.printable(cause));
  }

  /** The file up to the end of the tag that opens the appended data, and then a made-up ending. */
  private final class UpToAppendedData extends ChunkedInput {
    private static final String DOCTYPE = "<!DOCTYPE";

    private boolean inLastTag;
    private @Nullable InputStream ending;

    @Override
    int fill(byte[] into, int start, int length) throws IOException {
      if (ending != null) {
        return ending.readNBytes(into, start, length);
      }
      String ahead = input.preview(Math.min(length, 1 << 13) + APPENDED.length());
      if (ahead.contains(DOCTYPE)) {
        throw input.errorAt(0, "VTK's files have no DOCTYPE, and none is read. Remove it.");
      }
      int count = Math.min(Math.min(length, 1 << 13), ahead.length());
      int stop = ahead.indexOf(inLastTag ? ">" : APPENDED);
      if (stop >= 0 && stop < count) {
        count = stop + 1;
        if (inLastTag) {
          ending = new ByteArrayInputStream("</AppendedData></VTKFile>".getBytes(UTF_8));
        }
        inLastTag = true;
      }
      bytesOfEvent += count;
      if (bytesOfEvent > MAX_EVENT_BYTES) {
        throw input.error(
            "a tag or a comment after this line has over %,d bytes.", MAX_EVENT_BYTES);
      }
      return input.bytes(count).readNBytes(into, start, count);
    }
  }
}
