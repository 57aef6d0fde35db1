package slotwise.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonParser;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.interactions.Actions;
import org.openqa.selenium.logging.LogType;

/** Headless Chromium, from the PATH. Without it, the test that starts one is skipped. */
final class Browser implements AutoCloseable {
  /** Selenium warns that it has no bindings for DevTools, which these tests do not use. */
  private static final Logger SELENIUM = Logger.getLogger("org.openqa.selenium");

  private final ChromeDriver driver;
  private String address = "";

  Browser() {
    SELENIUM.setLevel(Level.SEVERE);
    var options = new ChromeOptions().setBinary(Installation.requireProgram("chromium").toFile());
    options.addArguments(
        "--headless",
        "--disable-gpu",
        "--disable-dev-shm-usage",
        "--disable-background-networking",
        "--disable-component-update");
    if (System.getProperty("user.name").equals("root")) {
      options.addArguments("--no-sandbox"); // Chromium will not start as root with one.
    }
    options.setCapability(
        "goog:loggingPrefs", Map.of(LogType.BROWSER, "ALL", LogType.PERFORMANCE, "ALL"));
    driver =
        new ChromeDriver(
            new ChromeDriverService.Builder()
                .usingDriverExecutable(Installation.requireProgram("chromedriver").toFile())
                .build(),
            options);
    driver.manage().timeouts().implicitlyWait(Duration.ofSeconds(60));
  }

  void open(Path page, int width) {
    driver.executeCdpCommand(
        "Emulation.setDeviceMetricsOverride",
        Map.of("width", width, "height", 900, "deviceScaleFactor", 1, "mobile", false));
    driver.get("about:blank");
    requests();
    address = page.toUri().toString();
    driver.get(address);
  }

  /** Since the page was opened, it has logged nothing, and loaded nothing but itself. */
  void assertQuiet() {
    assertThat(driver.manage().logs().get(LogType.BROWSER).getAll()).isEmpty();
    assertThat(requests()).containsExactly(address);
  }

  /** Waits for the element. */
  WebElement find(String selector) {
    return driver.findElement(By.cssSelector(selector));
  }

  /** Waits for the button. */
  WebElement button(String label) {
    return driver.findElement(By.xpath("//button[.='" + label + "']"));
  }

  String text(String selector) {
    return find(selector).getDomProperty("textContent");
  }

  List<String> texts(String selector) {
    var texts =
        (List<?>)
            script(
                "return [...document.querySelectorAll(arguments[0])].map(one => one.textContent)",
                selector);
    return texts.stream().map(Object::toString).toList();
  }

  /** Presses a key without giving any element the focus. */
  void press(Keys key) {
    new Actions(driver).sendKeys(key).perform();
  }

  /** Drags the pointer to the right from the element's middle. */
  void drag(String selector, int pixels) {
    new Actions(driver, Duration.ZERO)
        .clickAndHold(find(selector))
        .moveByOffset(pixels, 0)
        .release()
        .perform();
  }

  /** In pixels. It is more than the window's if the page scrolls sideways. */
  long pageWidth() {
    return (Long) script("return document.documentElement.scrollWidth");
  }

  Object script(String source, Object... arguments) {
    return driver.executeScript(source, arguments);
  }

  @Override
  public void close() {
    driver.quit();
  }

  private List<String> requests() {
    return driver.manage().logs().get(LogType.PERFORMANCE).getAll().stream()
        .map(
            entry ->
                JsonParser.parseString(entry.getMessage())
                    .getAsJsonObject()
                    .getAsJsonObject("message"))
        .filter(event -> event.get("method").getAsString().equals("Network.requestWillBeSent"))
        .map(
            event ->
                event.getAsJsonObject("params").getAsJsonObject("request").get("url").getAsString())
        .filter(url -> !url.startsWith("data:"))
        .toList();
  }
}
