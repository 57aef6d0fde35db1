package slotwise.experiment.code;

import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.FileObject;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.ToolProvider;
import slotwise.agent.Policy;
import slotwise.env.Environment;
import slotwise.env.InputException;

/** Compiles a user's file in memory, against Slotwise and the program's class path. */
final class SourceCompiler {
  /** By name and digest. A sweep would otherwise compile the same file for each run. */
  private static final Map<String, ClassLoader> COMPILED = new ConcurrentHashMap<>();

  private SourceCompiler() {}

  /** The loader has the file's name, which marks its classes' frames in a stack trace. */
  static ClassLoader classesOf(JavaSource source) {
    return COMPILED.computeIfAbsent(
        source.name() + source.sha256(), unused -> new Loader(source.name(), compile(source)));
  }

  private static Map<String, ByteArrayOutputStream> compile(JavaSource source) {
    JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
    if (compiler == null) {
      throw new InputException(source.place() + ": compiling it needs a JDK, and this is a JRE.");
    }
    Map<String, ByteArrayOutputStream> classes = new HashMap<>();
    var messages = new DiagnosticCollector<JavaFileObject>();
    List<String> options = List.of("-g", "-proc:none", "-sourcepath", "", "-cp", classPath());
    try (var files = intoMemory(compiler.getStandardFileManager(messages, null, null), classes)) {
      compiler
          .getTask(new StringWriter(), files, messages, options, null, List.of(fileOf(source)))
          .call();
    } catch (IOException e) {
      throw new UncheckedIOException(e.getMessage(), e);
    }
    var errors =
        messages.getDiagnostics().stream()
            .filter(message -> message.getKind() == Diagnostic.Kind.ERROR)
            .toList();
    if (!errors.isEmpty()) {
      throw new InputException(
          "%s, line %d: it does not compile: %s.%s"
              .formatted(
                  source.place(),
                  errors.get(0).getLineNumber(),
                  errors
                      .get(0)
                      .getMessage(Locale.ROOT)
                      .replaceAll("\\s*\\n\\s*", "; ")
                      .replaceAll(" +", " "),
                  errors.size() > 1 ? " That is the first of " + errors.size() + " errors." : ""));
    }
    return classes;
  }

  /** Spark, for one, does not put a program's own jars on the JVM's class path. */
  private static String classPath() {
    Stream<String> ours =
        Stream.of(Policy.class, Environment.class)
            .map(type -> type.getProtectionDomain().getCodeSource().getLocation())
            .filter(jar -> jar != null && jar.getProtocol().equals("file"))
            .map(jar -> Path.of(URI.create(jar.toString())).toString());
    return Stream.concat(ours, Stream.of(System.getProperty("java.class.path")))
        .collect(Collectors.joining(File.pathSeparator));
  }

  private static JavaFileObject fileOf(JavaSource source) {
    return new SimpleJavaFileObject(new File(source.name()).toURI(), JavaFileObject.Kind.SOURCE) {
      @Override
      public CharSequence getCharContent(boolean ignoreEncodingErrors) {
        return source.text();
      }
    };
  }

  private static JavaFileManager intoMemory(
      JavaFileManager disk, Map<String, ByteArrayOutputStream> classes) {
    return new ForwardingJavaFileManager<>(disk) {
      @Override
      public JavaFileObject getJavaFileForOutput(
          Location location, String className, JavaFileObject.Kind kind, FileObject sibling) {
        return new SimpleJavaFileObject(sibling.toUri(), kind) {
          @Override
          public OutputStream openOutputStream() {
            return classes.computeIfAbsent(className, unused -> new ByteArrayOutputStream());
          }
        };
      }
    };
  }

  private static final class Loader extends ClassLoader {
    private final Map<String, ByteArrayOutputStream> classes;

    Loader(String name, Map<String, ByteArrayOutputStream> classes) {
      super(name, SourceCompiler.class.getClassLoader());
      this.classes = classes;
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
      ByteArrayOutputStream bytes = classes.get(name);
      if (bytes == null) {
        throw new ClassNotFoundException(name);
      }
      return defineClass(name, bytes.toByteArray(), 0, bytes.size());
    }
  }
}
