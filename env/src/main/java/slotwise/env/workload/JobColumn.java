package slotwise.env.workload;

import org.jspecify.annotations.Nullable;

/**
 * A further column of numbers in the user's file, such as risk. Keep one in a constant: it looks
 * its name up once, and then reads by index. Threads may share it.
 */
public final class JobColumn {
  public static final JobColumn WEIGHT = named("weight");
  public static final JobColumn DEADLINE = named("deadline");

  private record Place(ColumnNames names, int index) {}

  private final String name;
  private @Nullable Place last; // Immutable, so a race only repeats a look-up.

  private JobColumn(String name) {
    this.name = name;
  }

  /** Letter case does not matter, and a space or a hyphen is the same as an underscore. */
  public static JobColumn named(String name) {
    return new JobColumn(ColumnNames.normalised(name));
  }

  public String name() {
    return name;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof JobColumn column && name.equals(column.name);
  }

  @Override
  public int hashCode() {
    return name.hashCode();
  }

  @SuppressWarnings("ReferenceEquality") // The jobs of a file share one instance.
  int indexIn(ColumnNames names) {
    Place place = last;
    if (place == null || place.names != names) {
      place = new Place(names, names.indexOf(this));
      last = place;
    }
    return place.index;
  }
}
