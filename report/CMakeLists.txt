btzero_library(report
  SOURCES chart.cpp curves.cpp drawings.cpp figures.cpp openings.cpp page.cpp runs.cpp svg.cpp
  USES btz_train)
btzero_embed(btz_report reportFiles page.css)
