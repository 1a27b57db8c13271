"""The least that passes for a spreadsheet's file."""

import zipfile
from xml.sax.saxutils import escape

OFFICE = "http://schemas.openxmlformats.org"
OPEN = "urn:oasis:names:tc:opendocument:xmlns"


def write_xlsx(path, sheets):
    def cell(value):
        if isinstance(value, int | float):
            return f"<c><v>{value}</v></c>"
        if value.startswith("#"):
            return f'<c t="e"><v>{value}</v></c>'
        return f'<c t="inlineStr"><is><t>{escape(value)}</t></is></c>'

    listed = links = ""
    with zipfile.ZipFile(path, "w") as book:
        for n, (name, rows) in enumerate(sheets.items(), 1):
            listed += f'<sheet name="{name}" sheetId="{n}" r:id="s{n}"/>'
            kind = f"{OFFICE}/officeDocument/2006/relationships/worksheet"
            links += f'<Relationship Id="s{n}" Type="{kind}" Target="worksheets/{n}.xml"/>'
            data = "".join(f"<row>{''.join(map(cell, row))}</row>" for row in rows)
            sheet = f"<worksheet><sheetData>{data}</sheetData></worksheet>"
            book.writestr(f"xl/worksheets/{n}.xml", sheet)
        main = f"{OFFICE}/officeDocument/2006/relationships"
        root = f'<Relationship Id="w" Type="{main}/officeDocument" Target="xl/workbook.xml"/>'
        book.writestr("_rels/.rels", f"<Relationships>{root}</Relationships>")
        book.writestr("xl/_rels/workbook.xml.rels", f"<Relationships>{links}</Relationships>")
        whole = f'<workbook xmlns:r="{main}"><sheets>{listed}</sheets></workbook>'
        book.writestr("xl/workbook.xml", whole)


def write_ods(path, sheets):
    def cell(value):
        kind = f'"float" office:value="{value}"' if isinstance(value, int) else '"string"'
        kind += ' office:string-value=""' * str(value).startswith("#")  # as an error is saved
        text = f"<text:p>{escape(str(value))}</text:p>"
        return f"<table:table-cell office:value-type={kind}>{text}</table:table-cell>"

    tables = ""
    for name, rows in sheets.items():
        data = "".join(f"<table:table-row>{''.join(map(cell, r))}</table:table-row>" for r in rows)
        tables += f'<table:table table:name="{name}">{data}</table:table>'
    spaces = " ".join(f'xmlns:{each}="{OPEN}:{each}:1.0"' for each in ("office", "table", "text"))
    body = f"<office:body><office:spreadsheet>{tables}</office:spreadsheet></office:body>"
    with zipfile.ZipFile(path, "w") as book:
        book.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        book.writestr("META-INF/manifest.xml", "<manifest/>")
        book.writestr(
            "content.xml", f"<office:document-content {spaces}>{body}</office:document-content>"
        )
