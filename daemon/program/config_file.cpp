#include "daemon/program/flags.h"

#include <fmt/core.h>

#include <algorithm>
#include <memory>
#include <sstream>
#include <string_view>

namespace astar::daemon {
namespace {

// CLI11's reader, made to take a file as editors save it and to say what is wrong with a name.
class ConfigFile final : public CLI::ConfigTOML {
 public:
  explicit ConfigFile(const CLI::App& app) : app_(app) {}

  std::vector<CLI::ConfigItem> from_config(std::istream& file) const override {
    constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
    std::stringstream text;
    text << file.rdbuf();
    if (text.view().starts_with(kByteOrderMark)) text.ignore(kByteOrderMark.size());
    std::vector<CLI::ConfigItem> items = CLI::ConfigTOML::from_config(text);
    for (CLI::ConfigItem& item : items) {
      if (!item.parents.empty()) {
        throw CLI::ConfigError(
            fmt::format("--config: settings have no sections, so remove '{}'", item.parents[0]));
      }
      std::ranges::replace(item.name, '_', '-');
      if (app_.get_option_no_throw("--" + item.name) == nullptr) {
        throw CLI::ConfigError(fmt::format("--config: there is no setting called '{}'", item.name));
      }
    }
    // An empty list, as a template writes it, is the same as no setting.
    std::erase_if(items, [this](const CLI::ConfigItem& item) {
      return item.inputs.empty() && app_.get_option("--" + item.name)->get_items_expected_max() > 1;
    });
    return items;
  }

 private:
  const CLI::App& app_;
};

}  // namespace

void declare_config_file(CLI::App& app) {
  app.set_config("--config", "", "Read flags from a TOML file, as in: max-calls = 256")->type_name("FILE");
  app.config_formatter(std::make_shared<ConfigFile>(app));
}

}  // namespace astar::daemon
