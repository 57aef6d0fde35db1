package slotwise.env.generate;

import java.util.random.RandomGenerator;
import slotwise.env.workload.ColumnNames;
import slotwise.env.workload.JobValues;

/** Gives generated jobs their further columns. */
public interface ColumnSource {
  ColumnNames names();

  JobValues draw(long arrival, int duration, RandomGenerator random);

  /** Run folders hold a digest of this text, so it must not follow a change of names. */
  String fingerprintText();
}
