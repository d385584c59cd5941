TEMPLATES = ancient(str(PRESENT / "templates"))


report: caption("workflow")


rule write_findings:
    """Write the page of one dataset's findings."""
    input:
        findings=FINDINGS,
        figures=rules.draw_findings.output.findings,
        templates=TEMPLATES,
        stale=if_stale("write_findings"),
    output:
        page=report(
            f"{FOLDER}/findings.html",
            caption=caption("findings_page"),
            category="{dataset}",
            subcategory="findings",
            labels={"figure": "the whole page"},
        ),
        digest=f"{FOLDER}/summary.txt",
        chapter=f"{FOLDER}/.chapters/findings.json",
    log:
        "logs/{dataset}/write_findings.log",
    priority: 1
    conda:
        ENV
    resources:
        mem_mb=memory(400, 4),
        runtime=minutes(10),
    params:
        folder=own_folder,
    script:
        "../scripts/write_findings.py"


rule dataset_report:
    """Write one dataset's report: its findings, then the comparison and the papers' claims."""
    input:
        tables=FINDINGS + COMPARISON,
        figures=rules.draw_comparison.output,
        findings=rules.write_findings.output.chapter,
        templates=TEMPLATES,
        stale=if_stale("dataset_report"),
    output:
        page=f"{FOLDER}/report.html",
        chapter=f"{FOLDER}/.chapters/comparison.json",
    log:
        "logs/{dataset}/report.log",
    conda:
        ENV
    resources:
        mem_mb=memory(400, 4),
        runtime=minutes(10),
    params:
        folder=own_folder,
        settings={key: config[key] for key in ("samples", "parameters")},
    script:
        "../scripts/write_comparison.py"


rule report:
    """Write the report that holds every dataset."""
    input:
        pages=expand(rules.dataset_report.output.page, dataset=config["datasets"]),
        chapters=expand(
            [rules.write_findings.output.chapter, rules.dataset_report.output.chapter],
            dataset=config["datasets"],
        ),
        templates=TEMPLATES,
        stale=if_stale("report"),
    output:
        page=report(
            "results/report.html",
            caption=caption("page"),
            category="Report",
            labels={"page": "report"},
        ),
    log:
        "logs/report.log",
    conda:
        ENV
    resources:
        mem_mb=memory(400, 4),
        runtime=minutes(10),
    params:
        folders=lambda wildcards: expand(FOLDER, dataset=config["datasets"]),
    script:
        "../scripts/write_report.py"
