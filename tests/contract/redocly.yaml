extends:
  - recommended-strict
rules:
  # The project states no licence.
  info-license: off
