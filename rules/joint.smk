JOINT_FOLDER = "results/{joint}"


rule analyse_jointly:
    """Find a group's joint modules, and test each dataset's own modules in the others."""
    input:
        findings=lambda wildcards: expand(FINDINGS, dataset=config["joint"][wildcards.joint]),
        stale=if_stale("analyse_jointly"),
    output:
        in_joint_folder("modules/modules.tsv", "modules/members.tsv", "modules/eigengenes.tsv"),
        in_joint_folder("modules/traits.tsv", "modules/enrichment.tsv", "modules/edges.tsv"),
        in_joint_folder("modules/effects.tsv", "modules/coherence.tsv", "modules/modules.json"),
        in_joint_folder("modules/preservation.tsv", "joint.json", "designs.json", "rows.tsv"),
        in_joint_folder("genes/prepared.npz", "genes/annotation.npz", "genes/annotation.json"),
    log:
        "logs/{joint}/analyse_jointly.log",
    priority: 1
    conda:
        ENV
    resources:
        mem_mb=memory(600, 3),
        runtime=minutes(10, 0.1),
    params:
        folder=own_folder,
        members=members_of,
        seed=config["seed"],
    script:
        "../scripts/analyse_jointly.py"


rule draw_joint:
    """Draw a group's figures, each with its caption."""
    input:
        tables=rules.analyse_jointly.output,
        stale=if_stale("draw_joint"),
    output:
        findings=report(
            directory(f"{JOINT_FOLDER}/figures/findings"),
            patterns=["{figure}.svg"],
            caption=caption("findings"),
            category="{joint}",
            subcategory="findings",
            labels={"figure": "{figure}"},
        ),
    log:
        "logs/{joint}/draw_joint.log",
    priority: 1
    conda:
        ENV
    resources:
        mem_mb=memory(600, 3),
        runtime=minutes(10),
    params:
        folder=own_folder,
    script:
        "../scripts/draw_joint.py"


rule write_joint:
    """Write a group's page."""
    input:
        tables=rules.analyse_jointly.output,
        figures=rules.draw_joint.output.findings,
        templates=TEMPLATES,
        stale=if_stale("write_joint"),
    output:
        page=report(
            f"{JOINT_FOLDER}/findings.html",
            caption=caption("joint_page"),
            category="{joint}",
            subcategory="findings",
            labels={"figure": "the whole page"},
        ),
        digest=f"{JOINT_FOLDER}/summary.txt",
    log:
        "logs/{joint}/write_joint.log",
    priority: 1
    conda:
        ENV
    resources:
        mem_mb=memory(400, 4),
        runtime=minutes(10),
    params:
        folder=own_folder,
    script:
        "../scripts/write_joint.py"
