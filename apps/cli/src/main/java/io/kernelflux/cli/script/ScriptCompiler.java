package io.kernelflux.cli.script;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.util.JavacTask;
import io.kernelflux.FileFormatException;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.net.URI;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.FileObject;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.JavaFileObject.Kind;
import javax.tools.SimpleJavaFileObject;
import javax.tools.ToolProvider;

/** Compiles a script in memory, with the JDK's compiler and this command's class path. */
final class ScriptCompiler {
  private static final List<String> OPTIONS = List.of("-proc:none", "-g", "-sourcepath", "");

  private ScriptCompiler() {}

  /** Refuses a script by its first error, and says how many more there are. */
  static Script compile(String name, String text) {
    JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
    DiagnosticCollector<JavaFileObject> diagnostics = new DiagnosticCollector<>();
    Map<String, byte[]> classes = new HashMap<>();
    try (JavaFileManager files = into(classes, compiler.getStandardFileManager(null, null, null))) {
      JavacTask task =
          (JavacTask)
              compiler.getTask(
                  Writer.nullWriter(),
                  files,
                  diagnostics,
                  OPTIONS,
                  null,
                  List.of(sourceOf(name, text)));
      Optional<String> mainClass = firstClassIn(task.parse().iterator().next());
      task.generate();
      requireNoErrors(name, diagnostics);
      return new Script(
          name,
          mainClass.orElseThrow(
              () -> new FileFormatException(name, "there is no class with a main method.")),
          classes);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static Optional<String> firstClassIn(CompilationUnitTree unit) {
    String prefix = unit.getPackageName() == null ? "" : unit.getPackageName() + ".";
    return unit.getTypeDecls().stream()
        .filter(ClassTree.class::isInstance)
        .map(type -> prefix + ((ClassTree) type).getSimpleName())
        .findFirst();
  }

  private static void requireNoErrors(String name, DiagnosticCollector<JavaFileObject> all) {
    var errors =
        all.getDiagnostics().stream()
            .filter(found -> found.getKind() == Diagnostic.Kind.ERROR)
            .toList();
    if (!errors.isEmpty()) {
      Diagnostic<?> first = errors.get(0);
      String more = errors.size() == 1 ? "" : " (and " + (errors.size() - 1) + " more)";
      throw new FileFormatException(
          name,
          first.getLineNumber(),
          first.getColumnNumber(),
          first.getMessage(null).replaceAll("\\s*\\R\\s*", "; ").replaceAll(" +", " ") + more);
    }
  }

  /** As with the java command, the file may have any name, and may begin with #!. */
  private static JavaFileObject sourceOf(String name, String text) {
    String file = Path.of(name.replaceAll("[<>]", "")).getFileName().toString();
    URI uri = Path.of(file.endsWith(".java") ? file : file + ".java").toUri();
    return new SimpleJavaFileObject(uri, Kind.SOURCE) {
      @Override
      public CharSequence getCharContent(boolean ignoreEncodingErrors) {
        return text.startsWith("#!") ? "//" + text : text;
      }

      @Override
      public boolean isNameCompatible(String simpleName, Kind otherKind) {
        return !simpleName.endsWith("-info");
      }
    };
  }

  private static JavaFileManager into(Map<String, byte[]> classes, JavaFileManager standard) {
    return new ForwardingJavaFileManager<>(standard) {
      @Override
      public JavaFileObject getJavaFileForOutput(
          Location location, String className, Kind kind, FileObject sibling) {
        return new SimpleJavaFileObject(URI.create("memory:/class"), kind) {
          @Override
          public OutputStream openOutputStream() {
            return new ByteArrayOutputStream() {
              @Override
              public void close() {
                classes.put(className, toByteArray());
              }
            };
          }
        };
      }
    };
  }
}
