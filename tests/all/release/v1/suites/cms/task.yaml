name: "cms"
title: Tower of Hanoi
n_input: 1
score_mode: max
token_mode: disabled
time_limit: 2.0
memory_limit: 256
infile: input.txt
outfile: output.txt
