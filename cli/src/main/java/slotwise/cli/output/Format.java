package slotwise.cli.output;

/** How results are printed. */
public enum Format {
  TABLE,
  JSON,
  CSV
}
