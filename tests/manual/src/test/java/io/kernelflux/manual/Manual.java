package io.kernelflux.manual;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.commonmark.node.AbstractVisitor;
import org.commonmark.node.FencedCodeBlock;
import org.commonmark.node.HtmlBlock;
import org.commonmark.node.Link;
import org.commonmark.node.Node;
import org.commonmark.parser.IncludeSourceSpans;
import org.commonmark.parser.Parser;

/** The pages of the manual, and what they hold. */
final class Manual {
  static final Path ROOT = Path.of("../..").toAbsolutePath().normalize();

  private static final Parser MARKDOWN =
      Parser.builder().includeSourceSpans(IncludeSourceSpans.BLOCKS).build();

  private Manual() {}

  static List<Path> pages() {
    try (Stream<Path> docs = Files.list(ROOT.resolve("docs"))) {
      Stream<Path> readmes =
          Stream.of(ROOT.resolve("README.md"), ROOT.resolve("examples/README.md"));
      return Stream.concat(readmes, docs.filter(file -> file.toString().endsWith(".md")).sorted())
          .toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static List<Snippet> snippets() {
    List<Snippet> snippets = new ArrayList<>();
    for (Path page : pages()) {
      parse(page)
          .accept(
              new AbstractVisitor() {
                @Override
                public void visit(FencedCodeBlock block) {
                  String place =
                      ROOT.relativize(page)
                          + ":"
                          + (block.getSourceSpans().get(0).getLineIndex() + 1);
                  String comment =
                      block.getPrevious() instanceof HtmlBlock html ? html.getLiteral() : "";
                  snippets.add(new Snippet(place, block.getInfo(), comment, block.getLiteral()));
                }
              });
    }
    return snippets;
  }

  static List<String> linksIn(Path page) {
    List<String> links = new ArrayList<>();
    parse(page)
        .accept(
            new AbstractVisitor() {
              @Override
              public void visit(Link link) {
                links.add(link.getDestination());
              }
            });
    return links;
  }

  static String read(Path file) {
    try {
      return Files.readString(file);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static Node parse(Path page) {
    return MARKDOWN.parse(read(page));
  }
}
