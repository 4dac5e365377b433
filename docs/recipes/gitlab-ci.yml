hreflint:
  image: node:22
  rules:
    - if: $CI_PIPELINE_SOURCE == "schedule"
  before_script:
    - npm ci
  script:
    - >-
      npx --no -- hreflint crawl "$STAGING_URL" --basic-auth "$STAGING_AUTH" --ignore-robots
      --baseline hreflint-baseline.json
      --report reports/report.html --report reports/junit.xml --report reports/codequality.json
  artifacts:
    when: always
    paths: [reports/report.html]
    reports:
      junit: reports/junit.xml
      codequality: reports/codequality.json
