# Build the manual with: mkdocs build -f .mkdocs.yml
site_name: Playmat
site_dir: build/site
use_directory_urls: false
strict: true
theme: {name: readthedocs, highlightjs: false}
hooks: [docs/site_hooks.py]
exclude_docs: |
  /*.py
  __pycache__/
  *.egg-info/
  build/
not_in_nav: /examples/
validation:
  omitted_files: warn
  unrecognized_links: warn
  anchors: warn
plugins:
  - search
  - mkdocstrings:
      handlers:
        python:
          paths: [core]
          options:
            filters: ["!^_", "!^model_config$", "!^kernel$"]
            heading_level: 3
            members_order: source
            merge_init_into_class: true
            separate_signature: false
            show_attribute_values: false
            show_bases: false
            show_if_no_docstring: true
            show_root_full_path: false
            show_root_heading: true
            show_source: false
nav:
  - index.md
  - Guides:
      - playing.md
      - scripting.md
      - house-rules.md
      - cookbook.md
      - replays.md
      - review.md
      - serving.md
      - table.md
      - simulating.md
      - bots.md
      - training.md
      - writing-a-game.md
      - hidden-information.md
      - plugins.md
      - writing-a-bot.md
      - learning.md
  - Reference:
      - commands.md
      - api.md
      - variants.md
      - rule-language.md
      - formats.md
      - protocol.md
  - The project:
      - architecture.md
      - performance.md
