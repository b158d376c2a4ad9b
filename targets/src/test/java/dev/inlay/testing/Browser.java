package dev.inlay.testing;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Path;
import java.util.List;
import org.openqa.selenium.By;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.logging.LogEntry;
import org.openqa.selenium.logging.LogType;

/** The machine's Chromium, at a laptop's size and without a network. A test is skipped where it is absent. */
public final class Browser implements AutoCloseable {
    private final ChromeDriver driver;

    public Browser(Path page) {
        assumeTrue(Tools.has("chromium") && Tools.has("chromedriver"), "chromium and its driver are not installed");
        ChromeOptions options = new ChromeOptions()
                .setBinary(Tools.find("chromium").orElseThrow().toFile())
                .addArguments("--headless", "--no-sandbox", "--disable-dev-shm-usage", "--window-size=1366,768")
                .addArguments("--disable-background-networking", "--host-resolver-rules=MAP * ~NOTFOUND");
        ChromeDriverService service = new ChromeDriverService.Builder()
                .usingDriverExecutable(Tools.find("chromedriver").orElseThrow().toFile())
                .build();
        driver = new ChromeDriver(service, options);
        driver.get(page.toUri().toString());
    }

    public List<WebElement> all(String selector) {
        return driver.findElements(By.cssSelector(selector));
    }

    /** The text of each element that a selector finds. */
    public List<String> texts(String selector) {
        return all(selector).stream().map(Browser::textOf).toList();
    }

    /** The first element that a selector finds and that holds a text. */
    public WebElement showing(String selector, String text) {
        return all(selector).stream()
                .filter(element -> textOf(element).contains(text))
                .findFirst()
                .orElseThrow(() -> new AssertionError("no '" + text + "' among " + texts(selector)));
    }

    /** Types into whatever has the focus. */
    public void press(CharSequence keys) {
        driver.switchTo().activeElement().sendKeys(keys);
    }

    public boolean scrollsSideways() {
        return Boolean.TRUE.equals(driver.executeScript("return document.documentElement.scrollWidth > innerWidth"));
    }

    /** What the page has written to the console, including its scripts' errors and its failed requests. */
    public List<String> complaints() {
        return driver.manage().logs().get(LogType.BROWSER).getAll().stream()
                .map(LogEntry::getMessage)
                .toList();
    }

    private static String textOf(WebElement element) {
        return String.valueOf(element.getDomProperty("textContent"));
    }

    @Override
    public void close() {
        driver.quit();
    }
}
