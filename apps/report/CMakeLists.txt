btzero_library(apps/report OPTIMISE g
  SOURCES chart.cpp curves.cpp data.cpp drawings.cpp figures.cpp findings.cpp history.cpp
          openings.cpp page.cpp report.cpp runs.cpp strength.cpp svg.cpp
  USES api)
btzero_embed(btz_report reportFiles page.css)
