package dev.inlay.testing;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.openqa.selenium.By;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.logging.LogEntry;
import org.openqa.selenium.logging.LogType;

/**
 * The machine's Chromium, at a laptop's size and without a network. A test is skipped where it is absent. Starting it
 * is costly, so all tests of a JVM share one, in turn.
 */
public final class Browser {
    private static @Nullable Browser shared;

    private final ChromeDriver driver;

    /** The browser, with a page freshly loaded and nothing on its console from before. */
    public static synchronized Browser open(Path page) {
        assumeTrue(Tools.has("chromium") && Tools.has("chromedriver"), "chromium and its driver are not installed");
        if (shared == null) {
            shared = new Browser();
            Runtime.getRuntime().addShutdownHook(new Thread(shared.driver::quit));
        }
        shared.complaints();
        shared.driver.get(page.toAbsolutePath().toUri().toString());
        return shared;
    }

    private Browser() {
        ChromeOptions options = new ChromeOptions()
                .setBinary(Tools.find("chromium").orElseThrow().toFile())
                .addArguments("--headless", "--no-sandbox", "--disable-dev-shm-usage", "--window-size=1366,768")
                .addArguments("--disable-background-networking", "--host-resolver-rules=MAP * ~NOTFOUND");
        ChromeDriverService service = new ChromeDriverService.Builder()
                .usingDriverExecutable(Tools.find("chromedriver").orElseThrow().toFile())
                .build();
        driver = new ChromeDriver(service, options);
    }

    public List<WebElement> all(String selector) {
        return driver.findElements(By.cssSelector(selector));
    }

    /** The text of each element that a selector finds. */
    public List<String> texts(String selector) {
        return ((List<?>) run(
                        "return [...document.querySelectorAll(arguments[0])].map(each => each.textContent)", selector))
                .stream().map(String::valueOf).toList();
    }

    /** The first element that a selector finds and that holds a text. */
    public WebElement showing(String selector, String text) {
        List<String> texts = texts(selector);
        int index = IntStream.range(0, texts.size())
                .filter(each -> texts.get(each).contains(text))
                .findFirst()
                .orElseThrow(() -> new AssertionError("no '" + text + "' among " + texts));
        return (WebElement) run("return document.querySelectorAll(arguments[0])[arguments[1]]", selector, index);
    }

    /** Runs a script in the page, and gives what it returns. */
    public Object run(String script, Object... arguments) {
        return driver.executeScript(script, arguments);
    }

    /** Whether a person could see the start of an element without scrolling. */
    public boolean isInView(WebElement element) {
        return Boolean.TRUE.equals(run("""
                const box = arguments[0].getClientRects()[0];
                return box !== undefined && arguments[0].contains(document.elementFromPoint(box.x + 8, box.y + 8));
                """, element));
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
}
