#include "apps/report/page.h"

#include <fmt/format.h>

#include "apps/report/findings.h"
#include "apps/report/svg.h"

namespace btz {
namespace {

constexpr std::string_view kHeading = "<h1><span>btzero training report</span>";

std::string itemOf(const Finding& finding) {
  return fmt::format("<li><strong>{}.</strong> {}\n", escaped(finding.verdict),
                     escaped(finding.evidence));
}

std::string lateGainsOf(const RunGroup& group, const Strength& strength, const std::string& x) {
  std::vector<LateGain> gains;
  for (const ReportedRun* run : group.runs) {
    if (const auto& gain = strength.runs.at(run).lateGain) gains.push_back(*gain);
  }
  if (gains.size() > 1 && gains.size() == group.runs.size())
    return itemOf(findingOf(group.label, gains));
  std::string html;
  for (const ReportedRun* run : group.runs) {
    const std::optional<LateGain>& gain = strength.runs.at(run).lateGain;
    html += itemOf(gain ? findingOf(run->name, *gain, x)
                        : Finding{run->name + " has no earlier net to play against", ""});
  }
  return html;
}

/// The answers that a reader has come for.
std::string findingsOf(const ReportContent& content) {
  const auto& [groups, x, strength, figures] = content;
  if (!strength.anchor)
    return "<p>No games were played, so this page says nothing of strength.</p>\n";
  std::string html;
  if (!strength.headToHead.empty()) {
    html += "<h2>Which is stronger?</h2>\n<ul>\n";
    for (const HeadToHead& match : strength.headToHead) html += itemOf(findingOf(match));
    html += "</ul>\n";
  }
  html += "<h2>Is it still improving?</h2>\n<ul>\n";
  for (const RunGroup& group : groups) html += lateGainsOf(group, strength, x);
  return html +
         fmt::format("</ul>\n<p>Each is a match of its own at {}, with its 95% interval.</p>\n",
                     strength.timeControl.text());
}

std::string tableOf(std::span<const RunGroup> groups, const Strength& strength) {
  const std::vector<std::string> headings{
      escaped(strength.anchor ? "Elo over " + anchorName(*strength.anchor) : "Elo"),
      "Game",
      "Net",
      "Seed",
      "Threads",
      "Time",
      "Games",
      "Positions"};
  std::string html = "<table>\n<tr><th>Run<th>" + joined(headings, "<th>") + '\n';
  for (const RunGroup& group : groups) {
    for (const ReportedRun* run : group.runs) {
      const std::vector<RatedNet>& nets = strength.runs.at(run).nets;
      html += fmt::format("<tr><td><i style=\"background:{}\"></i>{}", group.colour,
                          escaped(run->name));
      // On a narrow screen, each cell shows its heading.
      for (auto heading = headings.begin();
           const std::string& cell :
           {nets.empty() ? "not rated" : describe(nets.back().rating), run->game.name(), run->net,
            run->settings.at("seed"), run->settings.at("threads"),
            clockText(run->history.total("seconds")), withCommas(run->history.total("games")),
            withCommas(run->history.total("positions"))}) {
        html += fmt::format(R"(<td data-heading="{}">{})", *heading++, escaped(cell));
      }
      html += '\n';
    }
  }
  return html + "</table>\n";
}

std::string changesOf(std::span<const RunGroup> groups) {
  std::string items;
  for (const RunGroup& group : groups) {
    for (const ReportedRun* run : group.runs) {
      for (const auto& [changes, x] : run->changes) {
        std::vector<std::string> keys;
        keys.reserve(changes.keys.size());
        for (const ConfigSchema::Change& change : changes.keys)
          keys.push_back(
              fmt::format("{} went from {} to {}", change.key, change.before, change.after));
        items += itemOf({fmt::format("{}, after generation {}", run->name, changes.generation),
                         joined(keys, "; ") + '.'});
      }
    }
  }
  if (items.empty()) return {};
  return "<h2>Where was the config changed?</h2>\n<ul>\n" + items +
         "</ul>\n<p>A dotted line marks each of these in the charts.</p>\n";
}

std::string detailsOf(const ReportedRun& run) {
  std::string text;
  for (const nlohmann::json& start : run.starts) text += "# " + jsonText(start) + '\n';
  return fmt::format(
      "<details><summary>The starts and the config of {}</summary><pre>{}</pre></details>\n",
      escaped(run.name), escaped(text + run.configText));
}

std::string downloadLink(const Figure& figure) {
  std::string address = "data:image/svg+xml,";
  for (const unsigned char letter : figure.svg) {
    const bool plain =
        letter >= ' ' && letter < 0x7f &&
        std::string_view("\"#%&<>").find(static_cast<char>(letter)) == std::string_view::npos;
    address += plain ? std::string(1, static_cast<char>(letter)) : fmt::format("%{:02X}", letter);
  }
  return fmt::format(R"(<a download="{}.svg" href="{}">SVG</a>)",
                     escaped(lowerCase(joined(words(figure.title), "-"))), address);
}

}  // namespace

bool isReportPage(std::string_view html) { return html.find(kHeading) != std::string_view::npos; }

std::string reportPage(const ReportContent& content) {
  const auto& [groups, x, strength, figures] = content;
  const std::size_t runs = strength.runs.size();
  const std::string title = escaped(runs == 1 ? groups[0].label : fmt::format("{} runs", runs));
  std::string html = fmt::format(
      R"(<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="color-scheme" content="light dark">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>btzero: {0}</title>
<style>{1}</style>
{5}{0}</h1>
{2}{3}<p>Curves are means over neighbouring generations. Time before the first generation is not counted.{4}</p>
<main>
)",
      title, reportFiles()[0].bytes, findingsOf(content) + changesOf(groups),
      tableOf(groups, strength),
      groups.size() < runs ? " Runs that differ only in their seed share a curve, which is "
                             "their mean, and a band, which is its 95% interval. Both end with the "
                             "shortest of them; a thin line is one run that went on."
                           : "",
      kHeading);
  std::vector<std::string> missing;
  for (int number = 0; const Figure& figure : figures) {
    if (figure.svg.empty()) {
      if (std::ranges::count(missing, figure.title) == 0) missing.push_back(figure.title);
      continue;
    }
    html += fmt::format("<figure>{}<figcaption><b>Figure {}. {}.</b> {} {}</figcaption></figure>\n",
                        figure.svg, ++number, escaped(figure.title), escaped(figure.caption),
                        downloadLink(figure));
  }
  html += "</main>\n";
  if (!missing.empty())
    html += fmt::format("<p>Left out for lack of data: {}.</p>\n", escaped(joined(missing, "; ")));
  for (const RunGroup& group : groups) html += detailsOf(*group.runs[0]);
  return html;
}

}  // namespace btz
