package slotwise.cli;

import com.google.gson.Gson;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * What a reader sees at one step of a replay.
 *
 * @param time by the simulator's clock
 */
record ShownStep(long time, List<Pane> panes) {
  /**
   * One policy's side.
   *
   * @param tally the lines of figures at its top
   * @param drawn the ids of the jobs in its images
   * @param queues each stage's queue, by the stage's name
   * @param percentages a network's probabilities
   */
  record Pane(
      String name,
      List<String> tally,
      String caption,
      Set<String> drawn,
      Map<String, Integer> queues,
      List<Integer> percentages) {}

  /** Goes through the whole replay with its Step button. */
  static List<ShownStep> all(Browser browser) {
    Object steps =
        browser.script(
            """
            const all = (part, selector) => [...part.querySelectorAll(selector)];
            const texts = (part, selector) => all(part, selector).map((one) => one.textContent);
            const steps = [];
            arguments[0].click();
            for (let step = 0; step <= document.querySelector("input").max; step++) {
              if (/undefined|NaN|null/.test(document.querySelector(".panes").innerHTML)) throw Error("Step " + step);
              steps.push({
                time: +document.querySelector(".clock").dataset.time,
                panes: all(document, ".pane").map((pane) => ({
                  name: texts(pane, "h4 bdi")[0],
                  tally: texts(pane, ".tally"),
                  caption: texts(pane, ".decision")[0],
                  drawn: texts(pane, ".cluster .job"),
                  queues: Object.fromEntries(all(pane, ".stage:not(.heads)").map((stage) => texts(stage, "bdi, .queue b"))),
                  percentages: texts(pane, ".chance span").map((text) => parseInt(text)),
                })),
              });
              arguments[1].click();
            }
            return JSON.stringify(steps);
            """,
            browser.button("Start"),
            browser.button("Step"));
    return List.of(new Gson().fromJson((String) steps, ShownStep[].class));
  }

  static List<Double> numbersIn(String text) {
    return Pattern.compile("\\d[\\d.]*")
        .matcher(text.replace(",", ""))
        .results()
        .map(match -> Double.valueOf(match.group()))
        .toList();
  }
}
