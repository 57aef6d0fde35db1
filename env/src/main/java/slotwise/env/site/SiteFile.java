package slotwise.env.site;

import java.nio.file.Path;
import slotwise.env.InputException;

/**
 * Reads a cluster from slurm.conf, from what scontrol shows of its nodes, or from a CSV of nodes.
 */
public final class SiteFile {
  private SiteFile() {}

  public static Site read(Path file) {
    Site site = NodeCsv.read(file).orElseGet(() -> new SlurmSiteReader(file).read());
    if (site.nodes().isEmpty()) {
      throw new InputException(
          file
              + ": found no nodes. cluster.file takes a slurm.conf with NodeName lines, the output of 'scontrol show nodes', or a CSV with a row for each node and a column named cpus or gpus.");
    }
    return site;
  }
}
