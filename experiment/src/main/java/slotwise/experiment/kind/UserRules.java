package slotwise.experiment.kind;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.reflect.Constructor;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.function.ToIntFunction;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;
import javax.tools.JavaCompiler;
import javax.tools.ToolProvider;
import slotwise.agent.Policy;
import slotwise.env.Environment;
import slotwise.env.InputException;
import slotwise.eval.Contender;

/**
 * Takes rules that users wrote for one kind of state, and checks each action that they return.
 *
 * @param candidates how many candidates a state numbers
 * @param howToName the call that names a candidate, for a message
 */
public record UserRules<S>(Class<S> state, ToIntFunction<S> candidates, String howToName) {
  public Contender<S> contender(String name, Supplier<? extends Policy<S>> rule) {
    return new Contender<>(name, false, "", () -> checked(name, rule.get()));
  }

  /** Compiles a Java file, whose public class must be a policy for this state in no package. */
  public Contender<S> compile(String name) {
    Path source = Path.of(name);
    String className = source.getFileName().toString().replaceFirst("\\.java$", "");
    try {
      var loader =
          new URLClassLoader(
              new URL[] {compile(source).toUri().toURL()}, UserRules.class.getClassLoader());
      Class<?> rule = loader.loadClass(className).asSubclass(Policy.class);
      Objects.requireNonNull(rule.getMethod("choose", state, RandomGenerator.class));
      Constructor<?> constructor = rule.getConstructor();
      return contender(name, () -> instantiate(constructor));
    } catch (IOException e) {
      throw new UncheckedIOException(e.getMessage(), e);
    } catch (ReflectiveOperationException | ClassCastException e) {
      throw new InputException(
          name
              + " needs a public class "
              + className
              + " that implements Policy<"
              + state.getSimpleName()
              + ">, has no package, and takes no constructor arguments.");
    }
  }

  private static Path compile(Path source) throws IOException {
    JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
    if (compiler == null || !Files.isRegularFile(source)) {
      throw new InputException(
          source
              + (compiler == null
                  ? ": compiling a rule needs a JDK, and this is a JRE."
                  : ": no such file. Check the path."));
    }
    Path classes = Files.createTempDirectory("slotwise-rule");
    var messages = new ByteArrayOutputStream();
    int status =
        compiler.run(
            null,
            messages,
            messages,
            "-proc:none",
            "-cp",
            System.getProperty("java.class.path"),
            "-d",
            classes.toString(),
            source.toAbsolutePath().toString());
    try (Stream<Path> files = Files.walk(classes)) {
      files.forEach(file -> file.toFile().deleteOnExit());
    }
    if (status != 0) {
      throw new InputException(
          source + " does not compile:\n" + messages.toString(StandardCharsets.UTF_8).strip());
    }
    return classes;
  }

  @SuppressWarnings("unchecked") // Its choose method was found to take this state.
  private static <S> Policy<S> instantiate(Constructor<?> constructor) {
    try {
      return (Policy<S>) constructor.newInstance();
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException("The rule's constructor failed", e);
    }
  }

  private Policy<S> checked(String name, Policy<S> rule) {
    return new Policy<>() {
      @Override
      public void beginEpisode() {
        rule.beginEpisode();
      }

      @Override
      public int choose(S seen, RandomGenerator random) {
        int action = rule.choose(seen, random);
        if (action < Environment.MOVE_ON || action >= candidates.applyAsInt(seen)) {
          throw new InputException(
              name + " returned " + action + ". Return " + howToName + " or Environment.MOVE_ON.");
        }
        return action;
      }
    };
  }
}
