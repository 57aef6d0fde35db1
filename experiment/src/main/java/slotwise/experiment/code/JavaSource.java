package slotwise.experiment.code;

import java.io.IOException;
import java.io.Serializable;
import java.io.StringWriter;
import java.lang.reflect.Constructor;
import java.lang.reflect.Modifier;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import slotwise.env.InputException;
import slotwise.env.Sha256;
import slotwise.env.io.InputText;

/**
 * A user's Java file, as it was when it was read.
 *
 * @param place its path as messages give it
 * @param path its absolute path
 */
public record JavaSource(String name, String place, String path, String text)
    implements UserCode, Serializable {
  public static final String SUFFIX = ".java";

  private static final int MAX_BYTES = 1_000_000;

  /** Line ends and a byte order mark are not part of the text, so they never change the digest. */
  public static JavaSource read(Path file) {
    if (!Files.isRegularFile(file)) {
      throw new InputException(file + ": no such file. Check the path.");
    }
    if (file.toFile().length() > MAX_BYTES) {
      throw new InputException(file + ": a Java file may have at most " + MAX_BYTES + " bytes.");
    }
    var text = new StringWriter();
    try (var in = new InputText(file, StandardCharsets.UTF_8)) {
      in.transferTo(text);
      String name = file.getFileName().toString();
      Path folder = file.toAbsolutePath().resolveSibling("").toRealPath();
      return new JavaSource(
          name, file.toString(), folder.resolve(name).toString(), text.toString());
    } catch (IOException e) {
      throw InputException.unreadable(file, e);
    }
  }

  @Override
  public String sha256() {
    return Sha256.hex(text);
  }

  @Override
  public <T> Supplier<T> instances(Class<T> type, String needed, Predicate<Class<?>> suits) {
    String className = name.substring(0, name.length() - SUFFIX.length());
    try {
      Class<?> own = SourceCompiler.classesOf(this).loadClass(className);
      if (type.isAssignableFrom(own)
          && suits.test(own)
          && Modifier.isPublic(own.getModifiers())
          && !Modifier.isAbstract(own.getModifiers())) {
        Constructor<?> constructor = own.getConstructor();
        return () -> type.cast(construct(constructor));
      }
    } catch (ClassNotFoundException | NoSuchMethodException expected) {
      // Gets the same message as a class of another type.
    }
    throw new InputException(
        "%s needs a public class %s that implements %s, has no package, and takes no constructor arguments."
            .formatted(place, className, needed));
  }

  private Object construct(Constructor<?> constructor) {
    try {
      return constructor.newInstance();
    } catch (ReflectiveOperationException | LinkageError e) {
      // A static initialiser's failure is wrapped, as a constructor's is.
      throw failure("new " + constructor.getName(), Objects.requireNonNullElse(e.getCause(), e));
    }
  }

  @Override
  public CodeException wrongAnswer(String method, String problem) {
    return error(lineOf(method), method + " " + problem);
  }

  @Override
  public CodeException failure(String method, Throwable thrown) {
    if (thrown instanceof OutOfMemoryError error) {
      throw error;
    }
    Optional<StackTraceElement> own =
        Stream.of(thrown.getStackTrace())
            .filter(frame -> name.equals(frame.getClassLoaderName()))
            .findFirst();
    String problem =
        thrown instanceof InputException
            ? String.valueOf(thrown.getMessage())
            : "it failed with "
                + (thrown + ".").replaceFirst("^java\\.lang\\.", "").replaceFirst("\\.+$", ".");
    return error(
        own.map(StackTraceElement::getLineNumber).orElseGet(() -> lineOf(method)), problem);
  }

  /** The line on which a method is declared, or else the class. */
  private int lineOf(String method) {
    return Stream.of("\\b(double|int|void)\\s+" + method + "\\s*\\(", "\\b(class|record)\\s+\\w")
        .map(declaration -> Pattern.compile(declaration).matcher(text))
        .filter(Matcher::find)
        .map(found -> (int) text.substring(0, found.end()).lines().count())
        .findFirst()
        .orElse(1);
  }

  private CodeException error(int line, String problem) {
    return new CodeException(name, place + ", line " + line + ": " + problem);
  }
}
