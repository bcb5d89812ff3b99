#include "bench.hpp"

#include <stdexcept>
#include <unwedge/state.hpp>

#include "allocations.hpp"
#include "c_cost.hpp"
#include "crowd_cost.hpp"
#include "report.hpp"
#include "roam_cost.hpp"

namespace lab {
namespace {

constexpr double microsecond = 1e-6;

template <class Value>
struct Both {
  Value classic;
  Value guard;
};

/// The figures of one host.
class Section {
 public:
  Section(const BenchOptions& options, std::string host, std::vector<Figure>& figures)
      : options_(options), host_(std::move(host)), figures_(figures) {}

  void measure_roam() {
    // The guard's own figures leave out the motor's ground test, since every loop has one.
    Setup alone{host_};
    alone.uses_motor = false;
    const auto cost = both(roam_cost, alone);
    add("queries_mean", "queries a step, mean", cost, &Cost::mean_queries);
    add("queries_open", "queries a step on open ground", both(open_ground_queries, alone));
    add("queries_standing", "queries a step standing still", both(standing_queries, alone));
    add("queries_worst", "queries in the worst step", cost, &Cost::worst_queries, 0);
    add("host_us", "the host's own step, microseconds", cost,
        [](const Cost& c) { return c.host_seconds / c.steps / microsecond; });
    add("step_us", "the assist's step, microseconds", cost, step_time);
    add("time_over_host", "time over the host's own step", cost, time_over_host);

    const Cost motor = roam_cost(options_, Setup{host_});
    figures_.push_back(
        {"motor_queries_mean", "queries a step through the motor", host_, std::nullopt, motor.mean_queries()});
    figures_.push_back({"motor_time_over_host", "the motor's time over the host's own step", host_, std::nullopt,
                        time_over_host(motor)});

    Setup with_contacts = alone;
    with_contacts.pass_contacts = true;
    const auto helped = both(roam_cost, with_contacts);
    add("queries_mean_contacts", "queries a step with contacts passed in", helped, &Cost::mean_queries);
    add("time_over_host_contacts", "time over the host's with contacts passed in", helped, time_over_host);

    // The classic recipe has no detail levels.
    Setup distant = alone;
    distant.detail_level = unwedge::DetailLevel::low;
    figures_.push_back({"low_over_full", "time at the lowest detail level over full detail", host_, std::nullopt,
                        step_time(roam_cost(options_, distant)) / step_time(cost.guard)});
    figures_.push_back({"c_over_cpp", "time through the C interface over C++", host_, std::nullopt,
                        c_over_cpp(options_, Setup{host_})});
  }

#ifdef UNWEDGE_WITH_JOLT
  void measure_jolt() {
    if (host_.rfind("jolt", 0) != 0) return;
    add(
        "allocations", "heap allocations in all steps", both(roam_allocations, {}),
        [](std::size_t count) { return count; }, 0);
    if (host_ != "jolt-virtual" || options_.crowd < 10) return;
    const Both<CrowdCost> crowd{crowd_cost(options_, Assist::classic), crowd_cost(options_, Assist::guard)};
    const std::string size = std::to_string(options_.crowd / 10 * 10);
    add("crowd_us", "a character in a crowd of " + size + ", microseconds", crowd,
        [](const CrowdCost& c) { return c.in_one_crowd / microsecond; });
    add("crowd_scaling", "time for each character, " + size + " over " + std::to_string(options_.crowd / 10), crowd,
        [](const CrowdCost& c) { return c.in_one_crowd / c.in_small_crowds; });
    add("crowd_speed_up", "crowd speed-up on two threads", crowd, &CrowdCost::speed_up);
  }
#endif

 private:
  static double step_time(const Cost& cost) { return cost.assist_seconds / cost.steps / microsecond; }
  static double time_over_host(const Cost& cost) { return cost.assist_seconds / cost.host_seconds; }

  template <class Value>
  Both<Value> both(Value (*measure)(const BenchOptions&, const Setup&), Setup setup) const {
    setup.host = host_;
    setup.assist = Assist::classic;
    const Value classic = measure(options_, setup);
    setup.assist = Assist::guard;
    return {classic, measure(options_, setup)};
  }

  template <class Value, class Pick>
  void add(const char* key, const std::string& label, const Both<Value>& values, Pick pick, int decimals = 2) {
    figures_.push_back({key, label, host_, static_cast<double>(std::invoke(pick, values.classic)),
                        static_cast<double>(std::invoke(pick, values.guard)), decimals});
  }
  void add(const char* key, const std::string& label, const Both<double>& values) {
    figures_.push_back({key, label, host_, values.classic, values.guard});
  }

  const BenchOptions& options_;
  std::string host_;
  std::vector<Figure>& figures_;
};

}  // namespace

int run_bench(const BenchOptions& options, std::ostream& out) {
  if (options.levels.empty() || options.repeats < 1 || !(options.minutes > 0.0)) {
    throw std::invalid_argument("the benchmark needs a level, a time above zero and at least one run");
  }
  const std::vector<std::string> hosts = options.hosts.empty() ? host_names() : options.hosts;
  std::vector<Figure> figures;
  for (std::size_t i = 0; i < hosts.size(); ++i) {
    if (options.progress) options.progress(static_cast<double>(i) / static_cast<double>(hosts.size()));
    Section section(options, hosts[i], figures);
    section.measure_roam();
#ifdef UNWEDGE_WITH_JOLT
    section.measure_jolt();
#endif
  }
  constexpr double state_bytes = sizeof(unwedge::State);
  figures.push_back({"state_bytes", "state of one character, bytes", "", state_bytes, state_bytes, 0});
  print_figures(out, figures, options);
  return 0;
}

}  // namespace lab
