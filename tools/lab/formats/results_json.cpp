#include "formats/results_json.hpp"

#include "formats/json_out.hpp"
#include "plane.hpp"

namespace lab {
namespace {

Json rounded(double value) { return as_json(static_cast<float>(value)); }

void add_tally(Json& json, const Tally& tally) {
  json["seconds"] = rounded(tally.seconds());
  json["falls"] = tally.count(Incident::Kind::fall);
  json["fouls"] = tally.count(Incident::Kind::foul);
  json["escapes"] = tally.count(Incident::Kind::escape);
  json["escapes_an_hour"] = rounded(tally.escapes_an_hour());
  json["mean_queries"] = rounded(tally.mean_queries());
  json["worst_queries"] = tally.worst_queries();
  json["incidents"] = Json::array();
  for (const Incident& incident : tally.incidents()) {
    json["incidents"].push_back({{"kind", to_string(incident.kind)},
                                 {"time", rounded(incident.time)},
                                 {"feet", as_json(incident.feet)},
                                 {"note", incident.note}});
  }
}

Json failed_errands_json(const ErrandsResult& result) {
  Json failed = Json::array();
  for (const Attempt& attempt : result.attempts) {
    if (attempt.arrived) continue;
    failed.push_back({{"index", attempt.index},
                      {"from", as_json(attempt.errand.from)},
                      {"to", as_json(attempt.errand.to)},
                      {"ended_at", as_json(attempt.ended_at)},
                      {"outcome", unwedge::to_string(attempt.outcome)}});
  }
  return failed;
}

Json lost_moves_json(const MovesResult& result) {
  Json list = Json::array();
  for (const LostMove& lost : result.lost) {
    list.push_back({{"index", lost.index},
                    {"from", as_json(lost.move.from)},
                    {"heading", as_json(heading_at(lost.move.heading))},
                    {"speed", as_json(lost.move.speed)},
                    {"turn_rate", as_json(lost.move.turn_rate)},
                    {"jump_at", lost.move.jump_at ? as_json(*lost.move.jump_at) : Json()},
                    {"bare_progress", as_json(lost.bare_progress)},
                    {"helped_progress", as_json(lost.helped_progress)}});
  }
  return list;
}

}  // namespace

Json run_json(const char* subject, const std::string& name, const Setup& setup) {
  constexpr std::array<const char*, 3> detail_names{"full", "medium", "low"};
  return {{subject, name},
          {"host", setup.host},
          {"assist", to_string(setup.assist)},
          {"hz", setup.hz},
          {"inertia", setup.inertia},
          {"frictionless", setup.frictionless},
          {"forces", setup.forces},
          {"takes_steps", setup.takes_steps},
          {"blind_ring", setup.blind_ring},
          {"unity_queries", setup.unity_queries},
          {"drops_zero_hits", setup.drops_zero_hits},
          {"motor", setup.uses_motor},
          {"contacts", setup.pass_contacts},
          {"detail", detail_names.at(static_cast<std::size_t>(setup.detail_level))},
          {"settings", setup.choices.named}};
}

std::string results_json(const std::vector<SceneRun>& runs) {
  Json list = Json::array();
  for (const SceneRun& run : runs) {
    Json json = run_json("scene", run.name, run.setup);
    json["passed"] = run.result.passed();
    json["failures"] = run.result.failures;
    json["stopped"] = run.result.stopped;
    json["steps"] = run.result.steps;
    json["queries"] = run.result.queries;
    list.push_back(json);
  }
  return document_text({{"format", results_format}, {"command", "play"}, {"runs", list}});
}

std::string results_json(const std::vector<RoamRun>& runs, std::uint32_t seed) {
  Json list = Json::array();
  for (const RoamRun& run : runs) {
    Json json = run_json("level", run.name, run.setup);
    const std::optional<double> ratio = pace_over_bare(runs, run);
    json["pace"] = rounded(run.result.pace());
    json["pace_over_bare"] = ratio ? rounded(*ratio) : Json();
    json["traps"] = run.result.tally.count(Incident::Kind::trap);
    add_tally(json, run.result.tally);
    list.push_back(json);
  }
  return document_text({{"format", results_format}, {"command", "roam"}, {"seed", seed}, {"runs", list}});
}

std::string results_json(const std::vector<ErrandsRun>& runs, std::uint32_t seed) {
  Json list = Json::array();
  for (const ErrandsRun& run : runs) {
    Json json = run_json("level", run.name, run.setup);
    json["errands"] = run.result.attempts.size();
    json["arrivals"] = run.result.arrivals();
    json["failed"] = failed_errands_json(run.result);
    add_tally(json, run.result.tally);
    list.push_back(json);
  }
  return document_text({{"format", results_format}, {"command", "errands"}, {"seed", seed}, {"runs", list}});
}

std::string results_json(const std::vector<MovesRun>& runs, std::uint32_t seed) {
  Json list = Json::array();
  for (const MovesRun& run : runs) {
    Json json = run_json("level", run.name, run.setup);
    json["against"] = to_string(run.setup.against);
    json["moves"] = run.result.moves;
    json["compared"] = run.result.compared;
    json["gained"] = run.result.gained;
    json["lost"] = run.result.lost.size();
    json["rough_bare"] = run.result.rough_bare;
    json["rough_helped"] = run.result.rough_helped;
    json["altered_share"] = rounded(run.result.altered_share());
    json["lost_moves"] = lost_moves_json(run.result);
    add_tally(json, run.result.tally);
    list.push_back(json);
  }
  return document_text({{"format", results_format}, {"command", "moves"}, {"seed", seed}, {"runs", list}});
}

std::string results_json(const std::vector<ThumbsRun>& runs, std::uint32_t seed) {
  Json list = Json::array();
  for (const ThumbsRun& run : runs) {
    Json json = run_json("level", run.name, run.setup);
    json["against"] = to_string(run.setup.against);
    json["plays"] = run.result.plays;
    json["startled"] = run.result.startled.size();
    json["startled_plays"] = Json::array();
    for (const auto& [index, step] : run.result.startled) {
      json["startled_plays"].push_back(
          {{"index", index}, {"time", rounded(step.time)}, {"feet", as_json(step.feet_before)}});
    }
    add_tally(json, run.result.tally);
    list.push_back(json);
  }
  return document_text({{"format", results_format}, {"command", "thumbs"}, {"seed", seed}, {"runs", list}});
}

}  // namespace lab
