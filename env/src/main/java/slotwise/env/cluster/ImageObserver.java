package slotwise.env.cluster;

import java.util.stream.IntStream;
import slotwise.env.Environment;
import slotwise.env.observe.Observations;
import slotwise.env.observe.Observer;

/** Writes an {@link ImageLayout} image as corners, without drawing a pixel. */
final class ImageObserver implements Observer<ClusterState> {
  private static final int MAX_TICKS_SINCE_ARRIVAL = 10;

  private final ImageLayout layout;
  private final int columns;
  private final int[] machineColumn; // By resource. The slots' blocks follow it.
  private final int backlogColumns;
  private final int[] allActions;

  ImageObserver(ImageLayout layout) {
    this.layout = layout;
    columns = layout.grid().columns();
    backlogColumns = layout.backlogColumns();
    allActions =
        IntStream.concat(IntStream.range(0, layout.slots()), IntStream.of(Environment.MOVE_ON))
            .toArray();
    machineColumn = new int[layout.capacity().size()];
    for (int r = 1; r < machineColumn.length; r++) {
      machineColumn[r] = machineColumn[r - 1] + layout.capacity().get(r - 1) * (layout.slots() + 1);
    }
  }

  @Override
  public boolean observe(ClusterState state, Observations out) {
    if (!anyJobCanBePlaced(state)) {
      return false;
    }
    draw(state, out);
    if (layout.masked() || !state.mayHold()) {
      for (int slot = 0; slot < state.slots(); slot++) {
        out.addAction(state.earliestStart(slot, 0) == Timeline.NEVER ? Observations.MASKED : slot);
      }
      out.addAction(state.mayHold() ? Environment.MOVE_ON : Observations.MASKED);
    } else {
      out.addActions(allActions);
    }
    return true;
  }

  private static boolean anyJobCanBePlaced(ClusterState state) {
    for (int i = 0; i < state.filledSlots(); i++) {
      if (state.earliestStart(state.filledSlot(i), 0) != Timeline.NEVER) {
        return true;
      }
    }
    return false;
  }

  /** Appends the state's image as one row. */
  void draw(ClusterState state, Observations out) {
    Timeline machine = state.timeline(0);
    out.beginImage(state.resources() * (2 * machine.segments() + state.slots()) + 4);
    for (int r = 0; r < state.resources(); r++) {
      drawMachine(machine, r, out);
    }
    for (int r = 0; r < state.resources(); r++) {
      int width = machine.capacity(r);
      for (int i = 0; i < state.filledSlots(); i++) {
        int slot = state.filledSlot(i);
        rectangle(
            machineColumn[r] + width * (slot + 1),
            state.runTicks(slot, 0),
            state.demand(slot, r),
            1,
            out);
      }
    }
    drawBacklog(Math.min(state.backlog(), layout.backlog()), out);
    long quietTicks = Math.min(state.ticksSinceArrival(), MAX_TICKS_SINCE_ARRIVAL);
    rectangle(columns - 1, layout.horizon(), 1, quietTicks / (float) MAX_TICKS_SINCE_ARRIVAL, out);
    out.endImage();
  }

  /** Where usage changes, the old width ends and the new width is cancelled above that row. */
  private void drawMachine(Timeline machine, int resource, Observations out) {
    int usedBefore = machine.capacity(resource) - machine.free(0, resource);
    for (int segment = 1; segment < machine.segments(); segment++) {
      int used = machine.capacity(resource) - machine.free(segment, resource);
      if (used != usedBefore) {
        int rows = (int) (machine.from(segment) - machine.from(0));
        rectangle(machineColumn[resource], rows, usedBefore, 1, out);
        rectangle(machineColumn[resource], rows, used, -1, out);
        usedBefore = used;
      }
    }
  }

  private void drawBacklog(int jobs, Observations out) {
    if (jobs > 0) {
      int block = columns - 1 - backlogColumns;
      int fullRows = jobs / backlogColumns;
      int rest = jobs % backlogColumns;
      rectangle(block, fullRows + 1, rest, 1, out);
      if (fullRows > 0) {
        rectangle(block, fullRows, backlogColumns, 1, out);
        rectangle(block, fullRows, rest, -1, out);
      }
    }
  }

  /** A machine that claims to be slow can make a job look taller than the image. */
  private void rectangle(int block, int rows, int width, float weight, Observations out) {
    if (width > 0) {
      out.addCorner((Math.min(rows, layout.horizon()) - 1) * columns + block + width - 1, weight);
    }
  }
}
