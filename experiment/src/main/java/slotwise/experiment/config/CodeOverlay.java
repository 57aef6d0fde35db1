package slotwise.experiment.config;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import slotwise.experiment.code.JavaSource;
import slotwise.experiment.code.UserCode;

/**
 * Lays a user's settings over a config, and reads the Java files that they name. A setting keeps
 * only the file's name, and the config keeps its text. So a saved config names no folder, and finds
 * the copies that its run keeps beside it.
 */
final class CodeOverlay {
  private CodeOverlay() {}

  /** As {@link Overlay#merge}. */
  static Config merge(
      Config inherited,
      Map<String, Setting> layer,
      Path folder,
      boolean isFile,
      Function<Setting, Config.Source> sourceOf) {
    Map<String, UserCode> code = new HashMap<>();
    for (Setting kept : inherited.under("")) {
      if (!layer.containsKey(kept.key())) {
        inherited.codeIn(kept).forEach(held -> code.put(held.name(), held));
      }
    }
    Map<String, Setting> named = new LinkedHashMap<>(layer);
    named.replaceAll(
        (key, setting) ->
            inherited.takesCode(setting) ? withNames(setting, folder, code) : setting);
    return Overlay.merge(inherited, named, folder, isFile, sourceOf).withCode(code.values());
  }

  private static Setting withNames(Setting setting, Path folder, Map<String, UserCode> code) {
    List<String> items = new ArrayList<>();
    for (String item : setting.items()) {
      if (!item.endsWith(JavaSource.SUFFIX)) {
        items.add(item);
        continue;
      }
      Path file = folder.resolve(item);
      if (!Files.isRegularFile(file)) {
        throw setting.error("there is no file " + file + ". Check the path.");
      }
      JavaSource source = JavaSource.read(file);
      UserCode other = code.put(source.name(), source);
      if (other != null && !other.sha256().equals(source.sha256())) {
        throw setting.error(
            "the config has another file called " + source.name() + ". Rename one of them.");
      }
      items.add(source.name());
    }
    return new Setting(setting.key(), items, setting.isList(), setting.place());
  }
}
