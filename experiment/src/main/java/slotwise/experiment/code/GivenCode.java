package slotwise.experiment.code;

import java.lang.reflect.UndeclaredThrowableException;
import java.util.function.Predicate;
import java.util.function.Supplier;
import slotwise.env.InputException;
import slotwise.env.Sha256;

/** A class that a Java program supplies itself. Its exceptions reach that program unchanged. */
public record GivenCode(String name, Supplier<?> supplier) implements UserCode {
  /** Marks the name in a config. */
  public static final String SUFFIX = ".class";

  /** There is no source, so the name stands for it. */
  @Override
  public String sha256() {
    return Sha256.hex(name);
  }

  @Override
  public <T> Supplier<T> instances(Class<T> type, String needed, Predicate<Class<?>> suits) {
    Object first = supplier.get();
    if (!type.isInstance(first) || !suits.test(first.getClass())) {
      throw new InputException(name + " must implement " + needed + ".");
    }
    return () -> type.cast(supplier.get());
  }

  @Override
  public InputException wrongAnswer(String method, String problem) {
    return new InputException(name + ": " + method + " " + problem);
  }

  @Override
  public RuntimeException failure(String method, Throwable thrown) {
    if (thrown instanceof Error error) {
      throw error;
    }
    return thrown instanceof RuntimeException unchecked
        ? unchecked
        : new UndeclaredThrowableException(thrown);
  }
}
