// Takes the place of Evennia's font plugin, which fetches its fonts from another host.
window.plugin_handler.add("font", (function () {
    "use strict";

    const choices = [
        {
            label: "Font",
            property: "font-family",
            key: "evenniaFontFamily",
            values: ["DejaVu Sans Mono", "Consolas", "Menlo", "Courier New", "Monospace"],
            initial: "DejaVu Sans Mono",
            css: (family) => `${family}, monospace`,
        },
        {
            label: "Size",
            property: "font-size",
            key: "evenniaFontSize",
            values: ["0.6", "0.7", "0.8", "0.9", "1", "1.1", "1.2", "1.4", "1.6", "1.8", "2"],
            initial: "0.9",
            css: (size) => `${size}em`,
        },
    ];

    const chosen = (choice) => localStorage.getItem(choice.key) || choice.initial;
    const apply = (choice) => $(document.body).css(choice.property, choice.css(chosen(choice)));

    function init() {
        $("<link>", {rel: "stylesheet", href: "/static/webclient/fonts/DejaVuSansMono.css"})
            .appendTo(document.head);
        choices.forEach(apply);
    }

    function onOptionsUI(parent) {
        for (const choice of choices) {
            const menu = $("<select>")
                .append(choice.values.map((value) => new Option(value)))
                .val(chosen(choice))
                .on("change", (event) => {
                    localStorage.setItem(choice.key, event.target.value);
                    apply(choice);
                });
            parent.append($("<div>").append($("<label>").text(`${choice.label} `).append(menu)));
        }
    }

    return {init, onOptionsUI};
})());
