name: Tower of Hanoi
validator_flags: case_sensitive
limits:
  output: 8
