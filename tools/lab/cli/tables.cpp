#include "cli/tables.hpp"

#include <algorithm>
#include <cstddef>
#include <ostream>

#include "step_log.hpp"
#include "text.hpp"

namespace lab {
namespace {

std::string share(std::size_t part, std::size_t whole) {
  const double percent = 100.0 * static_cast<double>(part) / static_cast<double>(whole);
  return std::to_string(part) + "/" + std::to_string(whole) + " (" + fixed(percent, 1) + "%)";
}

template <class Value>
void add_if_new(std::vector<Value>& values, const Value& value) {
  if (std::find(values.begin(), values.end(), value) == values.end()) values.push_back(value);
}

constexpr const char* all = "all";

std::string passed_share(const std::vector<SceneRun>& runs, const std::string& host, Assist assist) {
  std::size_t played = 0;
  std::size_t passed = 0;
  for (const SceneRun& run : runs) {
    if (run.setup.assist != assist || (host != all && run.setup.host != host)) continue;
    ++played;
    if (run.result.passed()) ++passed;
  }
  return share(passed, played);
}

void print_stops(std::ostream& out, const std::vector<SceneRun>& runs, Assist assist) {
  std::size_t played = 0;
  std::size_t stopped = 0;
  double seconds = 0.0;
  for (const SceneRun& run : runs) {
    if (run.setup.assist != assist) continue;
    ++played;
    stopped += run.result.stopped ? 1 : 0;
    seconds += static_cast<double>(run.result.steps) / run.setup.hz;
  }
  out << to_string(assist) << ": " << share(stopped, played) << " came to a stop; " << fixed(seconds, 0)
      << " s in all\n";
}

void add_to(RoamResult& sum, const RoamResult& part) {
  sum.tally.add(part.tally);
  sum.distance_made += part.distance_made;
  sum.distance_wanted += part.distance_wanted;
}

void add_to(ErrandsResult& sum, const ErrandsResult& part) {
  sum.tally.add(part.tally);
  sum.attempts.insert(sum.attempts.end(), part.attempts.begin(), part.attempts.end());
}

void add_to(MovesResult& sum, const MovesResult& part) {
  sum.tally.add(part.tally);
  sum.moves += part.moves;
  sum.compared += part.compared;
  sum.gained += part.gained;
  sum.lost.insert(sum.lost.end(), part.lost.begin(), part.lost.end());
  sum.rough_bare += part.rough_bare;
  sum.rough_helped += part.rough_helped;
  sum.altered_steps += part.altered_steps;
}

void add_to(ThumbsResult& sum, const ThumbsResult& part) {
  sum.tally.add(part.tally);
  sum.plays += part.plays;
  sum.startled.insert(sum.startled.end(), part.startled.begin(), part.startled.end());
}

/// Adds the run to the sum with its host and assist.
template <class Result>
void add_to(std::vector<Run<Result>>& sums, const Run<Result>& run) {
  const auto sum = std::find_if(sums.begin(), sums.end(), [&](const Run<Result>& each) {
    return each.setup.host == run.setup.host && each.setup.assist == run.setup.assist;
  });
  if (sum == sums.end()) {
    sums.push_back(run);
  } else {
    add_to(sum->result, run.result);
  }
}

/// With several levels, the runs are followed by sums over the levels, and then over the hosts too.
template <class Result>
std::vector<Run<Result>> with_sums(std::vector<Run<Result>> runs) {
  std::vector<Run<Result>> by_host;
  std::vector<Run<Result>> by_assist;
  for (Run<Result> run : runs) {
    run.name = all;
    add_to(by_host, run);
    run.setup.host = all;
    add_to(by_assist, run);
  }
  if (by_host.size() == runs.size()) return runs;
  runs.insert(runs.end(), by_host.begin(), by_host.end());
  if (by_assist.size() < by_host.size()) runs.insert(runs.end(), by_assist.begin(), by_assist.end());
  return runs;
}

template <class Result>
void print_incidents(std::ostream& out, const Run<Result>& run) {
  for (const Incident& incident : run.result.tally.incidents()) {
    if (incident.kind == Incident::Kind::held_up) continue;
    out << run_title(run.name, run.setup) << ": " << to_string(incident.kind) << " at " << fixed(incident.time, 3)
        << " s, " << fixed(incident.feet) << (incident.note.empty() ? "" : ": " + incident.note) << '\n';
  }
}

void print_failed_errands(std::ostream& out, const ErrandsRun& run) {
  for (const Attempt& attempt : run.result.attempts) {
    if (attempt.arrived) continue;
    out << run_title(run.name, run.setup) << ": errand " << attempt.index << " failed, from "
        << fixed(attempt.errand.from) << " to " << fixed(attempt.errand.to) << ", ended at " << fixed(attempt.ended_at)
        << ", outcome " << unwedge::to_string(attempt.outcome) << '\n';
  }
}

void print_lost_moves(std::ostream& out, const MovesRun& run) {
  for (const auto& [index, move, bare, helped] : run.result.lost) {
    out << "LOST " << run_title(run.name, run.setup) << ": move " << index << " from " << fixed(move.from) << " at "
        << brief(move.speed) << " m/s" << (move.jump_at ? " with a jump" : "") << " made " << fixed(helped)
        << " m, against " << fixed(bare) << " m "
        << (run.setup.against == Assist::none ? "bare" : to_string(run.setup.against)) << '\n';
  }
}

std::string count(const Tally& tally, Incident::Kind kind) { return std::to_string(tally.count(kind)); }

std::string ratio_or_dash(std::optional<double> ratio) { return ratio ? fixed(*ratio, 3) : "-"; }

}  // namespace

void print_rows(std::ostream& out, const std::vector<Row>& rows, std::size_t labels) {
  std::vector<std::size_t> widths(rows.front().size(), 0);
  for (const Row& row : rows) {
    for (std::size_t i = 0; i < row.size(); ++i) widths[i] = std::max(widths[i], row[i].size());
  }
  for (const Row& row : rows) {
    for (std::size_t i = 0; i < row.size(); ++i) {
      const std::string padding(widths[i] - row[i].size(), ' ');
      out << (i == 0 ? "" : "  ") << (i < labels ? row[i] + padding : padding + row[i]);
    }
    out << '\n';
  }
}

std::string setup_options(const Setup& setup) {
  std::string words = "--host " + setup.host;
  if (setup.hz != Setup{}.hz) words += " --hz " + std::to_string(setup.hz);
  if (setup.inertia) words += " --inertia";
  if (!setup.uses_motor) words += " --no-motor";
  if (setup.unity_queries) words += " --unity-queries";
  if (setup.drops_zero_hits) words += " --drop-zero-hits";
  return words;
}

std::string run_title(const std::string& name, const Setup& setup) {
  return printable(name) + " on " + setup.host + " (" + to_string(setup.assist) + ")";
}

void print_table(std::ostream& out, const std::vector<SceneRun>& runs, bool verbose) {
  std::vector<std::string> hosts;
  std::vector<Assist> assists;
  bool listed = false;
  for (const SceneRun& run : runs) {
    add_if_new(hosts, run.setup.host);
    add_if_new(assists, run.setup.assist);
  }
  for (const SceneRun& run : runs) {
    if (run.result.passed() || !(verbose || run.setup.assist == Assist::guard || assists.size() == 1)) continue;
    out << "FAIL " << run_title(run.name, run.setup) << ": " << join(run.result.failures, "; ") << '\n';
    listed = true;
  }
  if (listed) out << '\n';

  if (hosts.size() > 1) hosts.emplace_back(all);
  std::vector<Row> rows{{"scenes passed"}};
  for (const Assist assist : assists) rows.front().emplace_back(to_string(assist));
  for (const std::string& host : hosts) {
    rows.push_back({host});
    for (const Assist assist : assists) rows.back().push_back(passed_share(runs, host, assist));
  }
  print_rows(out, rows, 1);
  for (const Assist assist : assists) {
    if (verbose) print_stops(out, runs, assist);
  }
}

void print_table(std::ostream& out, const std::vector<RoamRun>& runs, bool verbose) {
  if (verbose) {
    for (const RoamRun& run : runs) print_incidents(out, run);
  }
  std::vector<Row> rows{
      {"level", "host", "assist", "falls", "traps", "fouls", "escapes/h", "pace", "over bare", "queries", "worst"}};
  const std::vector<RoamRun> shown = with_sums(runs);
  for (const RoamRun& run : shown) {
    const Tally& tally = run.result.tally;
    rows.push_back({run.name, run.setup.host, to_string(run.setup.assist), count(tally, Incident::Kind::fall),
                    count(tally, Incident::Kind::trap), count(tally, Incident::Kind::foul),
                    fixed(tally.escapes_an_hour(), 0), fixed(run.result.pace(), 3),
                    ratio_or_dash(pace_over_bare(shown, run)), fixed(tally.mean_queries()),
                    std::to_string(tally.worst_queries())});
  }
  print_rows(out, rows, 3);
}

void print_table(std::ostream& out, const std::vector<ErrandsRun>& runs, bool verbose) {
  if (verbose) {
    for (const ErrandsRun& run : runs) {
      print_failed_errands(out, run);
      print_incidents(out, run);
    }
  }
  std::vector<Row> rows{
      {"level", "host", "assist", "arrivals", "seconds", "falls", "fouls", "escapes", "queries", "worst"}};
  for (const ErrandsRun& run : with_sums(runs)) {
    const Tally& tally = run.result.tally;
    rows.push_back({run.name, run.setup.host, to_string(run.setup.assist),
                    share(run.result.arrivals(), run.result.attempts.size()), fixed(tally.seconds(), 0),
                    count(tally, Incident::Kind::fall), count(tally, Incident::Kind::foul),
                    count(tally, Incident::Kind::escape), fixed(tally.mean_queries()),
                    std::to_string(tally.worst_queries())});
  }
  print_rows(out, rows, 3);
}

void print_table(std::ostream& out, const std::vector<MovesRun>& runs, bool verbose) {
  for (const MovesRun& run : runs) {
    if (verbose || run.setup.assist == Assist::guard) print_lost_moves(out, run);
    if (verbose) print_incidents(out, run);
  }
  std::vector<Row> rows{
      {"level", "host", "assist", "compared", "lost", "gained", "rough bare", "rough helped", "altered", "fouls"}};
  for (const MovesRun& run : with_sums(runs)) {
    const MovesResult& result = run.result;
    rows.push_back({run.name, run.setup.host, to_string(run.setup.assist),
                    std::to_string(result.compared) + "/" + std::to_string(result.moves),
                    std::to_string(result.lost.size()), std::to_string(result.gained),
                    std::to_string(result.rough_bare), std::to_string(result.rough_helped),
                    fixed(100.0 * result.altered_share(), 2) + "%", count(result.tally, Incident::Kind::foul)});
  }
  print_rows(out, rows, 3);
}

void print_table(std::ostream& out, const std::vector<ThumbsRun>& runs, bool verbose) {
  for (const ThumbsRun& run : runs) {
    if (!verbose) break;
    for (const auto& [index, step] : run.result.startled) {
      out << "STARTLED " << run_title(run.name, run.setup) << ": play " << index << " at " << log_line(step) << '\n';
    }
  }
  std::vector<Row> rows{{"level", "host", "assist", "startled", "fouls", "queries"}};
  for (const ThumbsRun& run : with_sums(runs)) {
    const Tally& tally = run.result.tally;
    rows.push_back({run.name, run.setup.host, to_string(run.setup.assist),
                    share(run.result.startled.size(), run.result.plays), count(tally, Incident::Kind::foul),
                    fixed(tally.mean_queries())});
  }
  print_rows(out, rows, 3);
}

}  // namespace lab
