// Gives each cell the heading of its column, which site.css shows where a table is too narrow for columns.
document.querySelectorAll('main table').forEach((table) => {
  const headings = [...table.querySelectorAll('thead th')].map((heading) => heading.textContent.trim());
  table.querySelectorAll('tbody td').forEach((cell) => {
    cell.dataset.heading = headings[cell.cellIndex] ?? '';
  });
});
