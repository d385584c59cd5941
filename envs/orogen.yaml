# The jobs' environment under `--sdm conda`. Snakemake copies this file alone, so it repeats the
# pins of requirements.txt; a test keeps the two equal.
channels:
  - conda-forge
dependencies:
  - python=3.11
  - pip
  - pip:
      - beautifulsoup4==4.15.0
      - goatools==1.6.9
      - h5py==3.16.0
      - jinja2==3.1.6
      - jsonschema==4.26.0
      - matplotlib==3.11.2
      - minisom==2.3.6
      - msgspec==0.23.0
      - numpy==2.4.6
      - pandas==3.1.2
      - pooch==1.9.0
      - python-calamine==0.12.0
      - pyyaml==6.0.5
      - requests==2.34.2
      - scikit-fuzzy==0.5.0
      - scikit-learn==1.9.1
      - scipy==1.17.1
      - seaborn==0.13.2
      - threadpoolctl==3.8.0
      - tqdm==4.70.2
