package slotwise.experiment.code;

import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import slotwise.env.InputException;

/** A class of a user's. Nothing is compiled or run until {@link #instances} is called. */
public sealed interface UserCode permits JavaSource, GivenCode {
  /** What a config calls it, such as MyCost.java. */
  String name();

  /** Tells one version of it from another. */
  String sha256();

  /**
   * Gives a new instance at each call.
   *
   * @param needed what the class must be, in words, such as "Policy&lt;ClusterState&gt;"
   * @param suits says whether a class of that type is for the right state
   */
  <T> Supplier<T> instances(Class<T> type, String needed, Predicate<Class<?>> suits);

  /** The error for a method's answer. The problem is a sentence that lacks its subject. */
  InputException wrongAnswer(String method, String problem);

  /** The error for what a method threw. */
  RuntimeException failure(String method, Throwable thrown);

  /** Whether a class has a public method of this name that takes the state first. */
  static boolean takes(Class<?> type, String method, Class<?> state) {
    return Stream.of(type.getMethods())
        .filter(own -> own.getName().equals(method) && own.getParameterCount() > 0)
        .anyMatch(own -> own.getParameterTypes()[0] == state);
  }

  /** Whether a config's value stands for a user's class. */
  static boolean isName(String value) {
    return value.endsWith(JavaSource.SUFFIX) || value.endsWith(GivenCode.SUFFIX);
  }
}
