from site_builder.charts.scores import score_plot

main = score_plot
