title: "Roll, Draw, Decide"
author: the authors of Roll, Draw, Decide
copyright: "2026"
logo: ""
only_build_toc_files: true
exclude_patterns: [".*", _build, docs, tests, yahtzee_lib, README.md, "**.ipynb_checkpoints"]

# The launch buttons. With no url they are left out. See docs/publishing.md.
repository:
  url: ""
  branch: main
launch_buttons:
  binderhub_url: https://mybinder.org
  jupyterhub_url: ""
  notebook_interface: jupyterlab

execute:
  execute_notebooks: inline # the only mode in which {eval} works in prose
  timeout: 600
  stderr_output: error

parse:
  myst_enable_extensions: [colon_fence, dollarmath, deflist, smartquotes]

html:
  extra_footer: "Text under CC BY 4.0. Code under the MIT licence."

sphinx:
  extra_extensions: [sphinx_exercise, sphinx-mathjax-offline, sphinx.ext.autodoc]
  local_extensions:
    book_build: _ext
  config:
    myst_heading_anchors: 3
    nb_execution_raise_on_error: true
    nb_execution_show_tb: true
    nb_eval_name_regex: ".+" # any expression, not only a bare name
    nb_code_prompt_show: "Show the code"
    nb_code_prompt_hide: "Hide the code"
    # Show a widget's HTML view, and load no widget JavaScript.
    nb_ipywidgets_js: {}
    nb_mime_priority_overrides: [[html, application/vnd.jupyter.widget-view+json, null]]
    html_favicon: _static/die.svg
    html_context: {default_mode: auto} # without it the theme logs an error
    html_use_index: false # chapters/book-index.md takes its place
    autodoc_member_order: bysource
    autodoc_typehints: none
