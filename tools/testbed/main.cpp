#include <CLI/CLI.hpp>
#include <exception>
#include <iostream>
#include <map>

#include "text.hpp"
#include "window/window.hpp"

namespace {

constexpr int exit_bad_input = 2;

int run(int argc, char** argv) {
  const std::map<std::string, lab::Assist> assists{
      {"none", lab::Assist::none}, {"classic", lab::Assist::classic}, {"guard", lab::Assist::guard}};
  const std::map<std::string, float> units{
      {"m", 1.0F}, {"cm", 0.01F}, {"mm", 0.001F}, {"in", 0.0254F}, {"ft", 0.3048F}};
  testbed::Options options;
  options.setup.host = lab::reference_host();
  std::string assist = "guard";
  std::string unit = "m";

  CLI::App app("Walk a character about with unwedge, see what it does, and tune it.", "unwedge-testbed");
  app.option_defaults()->always_capture_default();
  app.add_option("FILE", options.file, "A scene, or a level as an OBJ file. Default: the playground");
  app.add_option("--host", options.setup.host, "The engine and its character")->check(CLI::IsMember(lab::host_names()));
  app.add_option("--assist", assist, "The help that it gets")->check(CLI::IsMember(assists));
  app.add_option("--hz", options.setup.hz, "Steps a second")->check(CLI::Range(10, 1000));
  app.add_flag("--inertia", options.setup.inertia, "Accelerate at 20 m/s^2 instead of at once");
  app.add_flag("--contacts", options.setup.pass_contacts, "Pass the engine's own contacts to the guard");
  app.add_flag("--z-up", options.axes.z_up, "Levels have Z up");
  app.add_option("--units", unit, "The levels' unit of length")->check(CLI::IsMember(units));
  app.add_option("--recordings", options.recordings, "The folder for saved scenes")->type_name("DIR");
  app.add_flag("--log", options.log, "Print a line for every step");
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : exit_bad_input;
  }
  options.setup.assist = assists.at(assist);
  options.axes.metres_per_unit = units.at(unit);

  testbed::App testbed(options);
  testbed::show_window(testbed);
  return 0;
}

}  // namespace

int main(int argc, char** argv) {
  try {
    return run(argc, argv);
  } catch (const std::exception& error) {
    std::cerr << "unwedge-testbed: " << lab::printable(error.what()) << '\n';
    return exit_bad_input;
  }
}
