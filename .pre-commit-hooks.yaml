- id: ferroclass-check
  name: ferroclass check
  description: Render every node of a reclass inventory, and report all that is wrong
  language: golang
  entry: ferroclass check
  args: [--inventory-base-uri, .]
  pass_filenames: false
  # A deleted or renamed class breaks nodes too, and pre-commit passes no file for it.
  always_run: true
